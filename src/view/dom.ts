// `countersign/view/dom`: for views made of plain elements, which need no pixi.js.
export type { BoardView, Scene, View, ViewHost } from './contract.ts';

/** A new element. A string child is text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Makes buttons that lie in rows one tab stop, within which the arrow keys, Home and End move. */
export function steerByArrows(buttons: readonly HTMLElement[], columns: number): void {
  for (const [index, button] of buttons.entries()) {
    const start = index - (index % columns);
    const end = Math.min(start + columns, buttons.length) - 1;
    const targets: Record<string, number> = {
      ArrowLeft: Math.max(start, index - 1),
      ArrowRight: Math.min(end, index + 1),
      ArrowUp: index - columns,
      ArrowDown: index + columns,
      Home: start,
      End: end,
    };
    button.tabIndex = index === 0 ? 0 : -1;
    button.addEventListener('focus', () => {
      for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
    });
    button.addEventListener('keydown', (event) => {
      if (!(event.key in targets)) return;
      event.preventDefault();
      buttons[targets[event.key]]?.focus();
    });
  }
}
