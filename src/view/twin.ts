import { boundsOf, type Point } from './perspective.ts';

export interface TwinListener {
  /** A click, a tap, Enter or Space. */
  activate(target: string): void;
  /** The mouse or the keyboard's focus rests on a target, or has left. */
  point(target: string | undefined): void;
}

interface Target {
  readonly button: HTMLButtonElement;
  outline: readonly Point[];
  centre: Point;
}

const SVG = 'http://www.w3.org/2000/svg';
const BARE_BUTTON =
  'position:absolute;margin:0;padding:0;border:0;border-radius:0;min-width:0;min-height:0;background:none;' +
  'box-shadow:none;outline:0;transform:none;transition:none;cursor:default;pointer-events:auto;' +
  'touch-action:manipulation;-webkit-tap-highlight-color:transparent';
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * The board as real buttons, laid exactly over what the canvas shows. Pointer, touch, keyboard and
 * screen reader all play through it. It is one tab stop: arrows move about, and Home and End, or Page
 * Up and Page Down, go to the first and last or the previous and next legal target.
 */
export class Twin {
  /** Transform this to pan or zoom all targets at once. */
  readonly element: HTMLElement = document.createElement('div');
  private readonly targets = new Map<string, Target>();
  private readonly ring = document.createElementNS(SVG, 'svg');
  private tabStop: HTMLButtonElement | undefined;

  constructor(
    parent: HTMLElement,
    label: string,
    private readonly listener: TwinListener,
  ) {
    this.element.role = 'group';
    this.element.ariaLabel = `${label}. Arrow keys move, and Page Down finds the next legal move.`;
    this.element.style.cssText = 'position:absolute;inset:0;transform-origin:0 0;pointer-events:none';
    // A button's own outline would be cut off by its clip path.
    this.ring.style.cssText = 'position:absolute;inset:0;width:100%;height:100%;overflow:visible;z-index:1';
    this.ring.ariaHidden = 'true';
    for (const style of ['stroke:#10131a;stroke-width:6', 'stroke:#ffe28a;stroke-width:3']) {
      const line = this.ring.appendChild(document.createElementNS(SVG, 'polygon'));
      line.style.cssText = `${style};fill:none;stroke-linejoin:round`;
    }
    this.element.append(this.ring);
    parent.append(this.element);
  }

  /** Adds a target, or moves it. `outline` is in the stage's pixels. Reading order is the order of adding. */
  place(id: string, outline: readonly Point[]): void {
    const target = this.targets.get(id) ?? this.add(id);
    const { left, top, right, bottom } = boundsOf(outline);
    target.outline = outline;
    target.centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    Object.assign(target.button.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${right - left}px`,
      height: `${bottom - top}px`,
      clipPath: `polygon(${outline.map(({ x, y }) => `${x - left}px ${y - top}px`).join()})`,
    });
    if (target.button.matches(':focus-visible')) this.showRing(outline);
  }

  /** What a screen reader says of a target, and whether it is a legal choice now. */
  describe(id: string, label: string, isLegal: boolean): void {
    const { button } = this.targets.get(id) ?? this.add(id);
    if (button.ariaLabel !== label) button.ariaLabel = label;
    if (button.hasAttribute('data-legal') === isLegal) return;
    button.toggleAttribute('data-legal', isLegal);
    button.style.cursor = isLegal ? 'pointer' : 'default';
    if (
      isLegal &&
      !this.tabStop?.hasAttribute('data-legal') &&
      !this.element.contains(document.activeElement)
    ) {
      this.setTabStop(button);
    }
  }

  /** Takes a target off the board, or puts it back. The keyboard's place moves to the target before it. */
  setPresent(id: string, isPresent: boolean): void {
    const button = this.button(id);
    const neighbour = button.previousElementSibling;
    if (!isPresent && button === this.tabStop && neighbour instanceof HTMLButtonElement) {
      if (button === document.activeElement) neighbour.focus({ preventScroll: true });
      this.setTabStop(neighbour);
    }
    button.hidden = !isPresent;
    button.style.display = isPresent ? '' : 'none';
  }

  /** A target's button, for what is particular to one game, such as `ariaPressed`. */
  button(id: string): HTMLButtonElement {
    return (this.targets.get(id) ?? this.add(id)).button;
  }

  private add(id: string): Target {
    const button = document.createElement('button');
    const target: Target = { button, outline: [], centre: { x: 0, y: 0 } };
    button.type = 'button';
    button.tabIndex = -1;
    button.dataset.target = id;
    button.style.cssText = BARE_BUTTON;
    button.onclick = (): void => this.listener.activate(id);
    button.onpointerenter = (event): void => {
      if (event.pointerType !== 'touch') this.listener.point(id);
    };
    button.onpointerleave = (event): void => {
      if (event.pointerType !== 'touch') this.listener.point(undefined);
    };
    button.onfocus = (): void => {
      this.setTabStop(button);
      if (!button.matches(':focus-visible')) return;
      this.showRing(target.outline);
      this.listener.point(id);
    };
    button.onblur = (): void => {
      this.showRing([]);
      if (!this.element.querySelector(':hover')) this.listener.point(undefined);
    };
    button.onkeydown = (event): void => {
      const next = event.altKey || event.ctrlKey || event.metaKey ? undefined : this.after(target, event.key);
      if (!next) return;
      event.preventDefault();
      event.stopPropagation();
      next.button.focus({ preventScroll: true });
    };
    if (!this.tabStop) this.setTabStop(button);
    this.targets.set(id, target);
    this.element.append(button);
    return target;
  }

  /** Where a key leads; undefined for a key that means nothing here. */
  private after(from: Target, key: string): Target | undefined {
    const all = [...this.targets.values()].filter(({ button }) => !button.hidden);
    if (Object.hasOwn(ARROWS, key)) return nearestTowards(from, all, ARROWS[key]);
    const here = all.indexOf(from);
    const onwards = [...all.slice(here + 1), ...all.slice(0, here)];
    const isLegal = ({ button }: Target): boolean => button.hasAttribute('data-legal');
    if (key === 'Home') return all.find(isLegal) ?? all[0];
    if (key === 'End') return all.findLast(isLegal) ?? all.at(-1);
    if (key === 'PageDown') return onwards.find(isLegal) ?? from;
    return key === 'PageUp' ? (onwards.findLast(isLegal) ?? from) : undefined;
  }

  private setTabStop(button: HTMLButtonElement): void {
    if (this.tabStop) this.tabStop.tabIndex = -1;
    this.tabStop = button;
    button.tabIndex = 0;
  }

  private showRing(outline: readonly Point[]): void {
    const points = outline.map(({ x, y }) => `${x},${y}`).join(' ');
    for (const line of this.ring.children) line.setAttribute('points', points);
  }
}

function nearestTowards(from: Target, all: readonly Target[], direction: Point): Target {
  let nearest = from;
  let least = Infinity;
  for (const target of all) {
    const [x, y] = [target.centre.x - from.centre.x, target.centre.y - from.centre.y];
    const ahead = x * direction.x + y * direction.y;
    const aside = Math.abs(x * direction.y - y * direction.x);
    // Perspective makes columns lean, so a step along one must not pass for a step sideways.
    if (ahead > aside / 2 && ahead + 2 * aside < least) [nearest, least] = [target, ahead + 2 * aside];
  }
  return nearest;
}
