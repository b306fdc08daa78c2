import { element } from '../../../src/view/dom.ts';
import { MAPS } from '../maps.ts';
import { button, iconButton } from './dom.ts';
import type { Draft } from './draft.ts';
import { tellMarch } from './draft-words.ts';

type Change = (draft: Draft) => void;

function useAll(draft: Draft): void {
  draft.setAmount(draft.amount?.most ?? 0);
  draft.moveOn();
}

/** The row of controls that changes the chosen deployment or march. */
export class AmountEditor {
  readonly element: HTMLElement;
  private readonly title = element('strong');
  private readonly detail = element('small');
  private readonly troops = element('input', 'empires-troops');
  private readonly buttons: Record<'fewer' | 'more' | 'all' | 'earlier', HTMLButtonElement>;

  constructor(edit: (change: Change) => void) {
    const fewer = iconButton('fewer', 'minus', 'One troop fewer', () => edit((draft) => draft.add(-1)));
    const more = iconButton('more', 'plus', 'One troop more', () => edit((draft) => draft.add(1)));
    const all = button('all', () => edit(useAll), 'All');
    const earlier = iconButton('earlier', 'earlier', 'Make this march earlier', () =>
      edit((draft) => draft.advance()),
    );
    this.buttons = { fewer, more, all, earlier };
    Object.assign(this.troops, { type: 'number', inputMode: 'numeric', min: '0', ariaLabel: 'Troops' });
    this.troops.onchange = (): void => edit((draft) => draft.setAmount(this.troops.valueAsNumber));
    this.element = element(
      'div',
      'empires-editor',
      element('span', 'empires-subject', this.title, this.detail),
      element('span', 'empires-stepper', fewer, this.troops, more),
      all,
      earlier,
      iconButton('remove', 'remove', 'Remove', () => edit((draft) => draft.remove())),
      iconButton('done', 'done', 'Done', () => edit((draft) => draft.choose(undefined))),
    );
  }

  focus(): void {
    this.buttons.fewer.focus({ preventScroll: true });
  }

  update(draft: Draft | undefined): void {
    if (!draft?.amount) {
      this.title.textContent = this.detail.textContent = this.troops.value = '';
      return;
    }
    const { rank, territory = 0, tool, amount, known } = draft;
    const { fewer, more, all, earlier } = this.buttons;
    const march = rank === undefined ? undefined : tellMarch(draft, rank);
    this.title.textContent = march?.route ?? MAPS[known.state.map].names[territory];
    this.detail.textContent =
      march?.outlook ?? (tool === 'hide' ? 'Hidden troops to add' : 'Open troops to add');
    this.troops.value = String(amount.troops);
    // These stay focusable at the end of their range, so that the keyboard keeps its place.
    fewer.ariaDisabled = String(amount.troops <= (march ? 1 : 0));
    more.ariaDisabled = String(amount.troops >= amount.most);
    earlier.ariaDisabled = String(rank === 0);
    earlier.hidden = !march;
    all.hidden = march !== undefined;
  }
}
