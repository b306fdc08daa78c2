import { element } from '../../../src/view/dom.ts';
import { button, type Icon, icon, iconButton } from './dom.ts';

interface PanelWords {
  /** The toggle's `data-action`. */
  readonly action: string;
  readonly icon: Icon;
  readonly short: string;
  readonly label: string;
}

/** A list beside the map, and the button that opens it. */
export class Panel {
  readonly toggle: HTMLButtonElement;
  readonly element = element('section', 'empires-panel');
  readonly heading = element('strong', 'empires-panel-title');
  readonly list = element('ol');

  constructor(
    words: PanelWords,
    private readonly onToggle: (isOpen: boolean) => void,
    ...buttons: HTMLElement[]
  ) {
    const flip = (): void => this.setOpen(!this.isOpen);
    this.toggle = button(words.action, flip, icon(words.icon), element('span', '', words.short));
    this.toggle.classList.add('empires-toggle');
    const close = iconButton(`close-${words.action}`, 'close', 'Close', () => this.close());
    this.element.append(element('div', 'empires-panel-head', this.heading, ...buttons, close), this.list);
    this.element.ariaLabel = this.toggle.ariaLabel = words.label;
    this.element.hidden = true;
    this.toggle.ariaExpanded = 'false';
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  close(): void {
    if (this.isOpen) this.setOpen(false);
  }

  private setOpen(isOpen: boolean): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.element.hidden = !isOpen;
    this.toggle.ariaExpanded = String(isOpen);
    this.onToggle(isOpen);
    // On a phone the panel takes the place of the controls, and so may hide its own toggle.
    if (isOpen && !this.toggle.offsetParent) this.element.querySelector('button')?.focus();
    if (hadFocus) this.toggle.focus({ preventScroll: true });
  }
}

/** A line of a list, with its particulars beneath it. */
export function subject(what: string, how: string): HTMLElement {
  return element('span', 'empires-subject', element('span', '', what), ' ', element('small', '', how));
}
