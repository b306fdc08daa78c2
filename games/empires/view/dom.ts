import { element } from '../../../src/view/dom.ts';
import { LOOKS } from '../looks.ts';

const SVG = 'http://www.w3.org/2000/svg';

/** Paths to stroke, 24 units square around the origin. */
const ICONS = {
  plus: 'M-7 0h14M0-7v14',
  minus: 'M-7 0h14',
  whole: 'M-8-3v-5h5M3-8h5v5M8 3v5h-5M-3 8h-5v-5',
  undo: 'M-4-8l-5 5l5 5M-9-3h12a5.5 5.5 0 0 1 0 11h-4',
  earlier: 'M-8-7v14M9 0h-12M2-5l-5 5l5 5',
  remove: 'M-8-6h16M-3-6v-3h6v3M-6-6l1 15h10l1-15',
  done: 'M-8 1l5 5l11-12',
  close: 'M-6-6l12 12M6-6l-12 12',
  ghost: 'M-8 10v-11a8 8 0 0 1 16 0v11l-4-3l-4 3l-4-3zM-3-2v1M3-2v1',
  thinking: 'M-7 0h.1M0 0h.1M7 0h.1',
  report: 'M-8-8l14 14M8-8l-14 14M3 8l5-5M-3 8l-5-5M6 6l3 3M-6 6l-3 3',
  orders: 'M-8-7h.1M-3-7h11M-8 0h.1M-3 0h11M-8 7h.1M-3 7h11',
  replay: 'M-5-8l13 8l-13 8z',
  skip: 'M-7-7l10 7l-10 7zM7-7v14',
  warning: 'M0-9l10 17h-20zM0-2v4M0 5v.1',
};
export type Icon = keyof typeof ICONS;

function drawing(className: string, outline: string): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('class', className);
  svg.setAttribute('viewBox', '-12 -12 24 24');
  svg.ariaHidden = 'true';
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', outline);
  return svg;
}

export function icon(name: Icon): SVGElement {
  return drawing(`empires-icon empires-icon-${name}`, ICONS[name]);
}

export function emblem(owner: number): SVGElement {
  const svg = drawing('empires-emblem', LOOKS[owner].emblem);
  svg.style.fill = LOOKS[owner].colour;
  return svg;
}

export function spoken(text: string): HTMLElement {
  return element('span', 'empires-spoken', text);
}

export function button(
  action: string,
  onPress: () => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const made = element('button', 'empires-button', ...children);
  made.type = 'button';
  made.dataset.action = action;
  made.onclick = onPress;
  return made;
}

export function iconButton(
  action: string,
  name: Icon,
  label: string,
  onPress: () => void,
): HTMLButtonElement {
  const made = button(action, onPress, icon(name));
  made.classList.add('empires-square');
  made.ariaLabel = made.title = label;
  return made;
}

/** Builds an element's children again only when `key` changes, so that focus and scrolling stay put. */
export function rebuild(parent: HTMLElement, key: unknown, build: () => (Node | string)[]): void {
  const text = JSON.stringify(key);
  if (built.get(parent) === text) return;
  built.set(parent, text);
  parent.replaceChildren(...build());
}

const built = new WeakMap<HTMLElement, string>();
