import type { Point } from '../../../src/view/index.ts';
import type { Board } from '../state.ts';
import type { Layout } from './layout.ts';

const CENTRED =
  'position:absolute;transform:translate(-50%,-50%);box-sizing:border-box;text-align:center;line-height:1.25;';
const PLAQUE = `${CENTRED}margin:0;padding:.25em .6em;border-radius:.6em;background:#24140b;color:#f7e7c0;white-space:pre;pointer-events:none`;
const BUTTON = `${CENTRED}min-height:3.1em;padding:0 2.2em;border:1px solid #dcb25c;border-radius:2em;font:inherit;font-weight:700;cursor:pointer`;

/** The words on the table: the throw, each seat's tray, and the Pass button. */
export class Panel {
  private readonly element = document.createElement('div');
  private readonly caption = this.plaque();
  private readonly trays = [this.plaque(), this.plaque()];
  private readonly pass = this.element.appendChild(document.createElement('button'));

  constructor(parent: HTMLElement, onPass: () => void) {
    this.caption.dataset.throw = '';
    this.caption.style.fontWeight = '700';
    Object.assign(this.pass, { type: 'button', textContent: 'Pass', onclick: onPass });
    this.pass.dataset.target = 'pass';
    this.pass.style.cssText = BUTTON;
    parent.append(this.element);
  }

  layOut({ view, shelf, caption, pass, trays, isUpright }: Layout): void {
    const put = ({ style }: HTMLElement, point: Point): void => {
      const { x, y } = view.project(point, shelf);
      Object.assign(style, { left: `${x}px`, top: `${y}px` });
    };
    this.element.style.fontSize = `${Math.max(10, view.nearScale * (isUpright ? 0.215 : 0.17))}px`;
    this.caption.style.fontSize = isUpright ? '1.25em' : '1.15em';
    put(this.caption, caption);
    put(this.pass, pass);
    for (const [seat, { left, right, bottom }] of trays.entries()) {
      put(this.trays[seat], { x: (left + right) / 2, y: bottom - (isUpright ? 0.62 : 0.5) });
    }
  }

  showThrow(text: string): void {
    this.caption.textContent = text;
    this.caption.style.display = text ? '' : 'none';
  }

  showCounts({ hiddenCount, off }: Board, names: readonly string[]): void {
    for (const [seat, tray] of this.trays.entries()) {
      tray.textContent = `${names[seat]}\n${off[seat]} off · ${hiddenCount[seat]} hidden`;
    }
  }

  /** The button keeps its place while it is of no use, so that it never drops the keyboard's focus. */
  showPass(isSeated: boolean, isLegal: boolean): void {
    this.pass.toggleAttribute('data-legal', isLegal);
    this.pass.ariaDisabled = String(!isLegal);
    Object.assign(this.pass.style, {
      display: isSeated ? '' : 'none',
      background: isLegal ? '#ffc94a' : '#3a2417',
      color: isLegal ? '#24140b' : '#d8c49a',
      opacity: isLegal ? '1' : '0.45',
      boxShadow: isLegal ? '0 0 0 .3em rgb(255 190 60 / .35)' : 'none',
    });
  }

  private plaque(): HTMLElement {
    const plaque = this.element.appendChild(document.createElement('p'));
    plaque.style.cssText = PLAQUE;
    return plaque;
  }
}
