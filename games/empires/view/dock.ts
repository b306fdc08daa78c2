import { element } from '../../../src/view/dom.ts';
import { MAPS } from '../maps.ts';
import { countOf, percentOf } from '../words.ts';
import { button, emblem, icon, iconButton, rebuild } from './dom.ts';
import type { Draft, Tool } from './draft.ts';
import { tellAllowance, tellMarch } from './planning.ts';
import { ToolPicker } from './tool-picker.ts';

export interface DockListener {
  edit(change: (draft: Draft) => void): void;
  /** Ready, unless there is something to ask first. */
  askReady(): void;
  ready(): void;
  skip(): void;
}

export interface Caption {
  readonly text: string;
  readonly seat?: number;
}

export interface DockState {
  /** Undefined for whoever has no orders to give in this game. */
  readonly tools: readonly Tool[] | undefined;
  /** The draft, while it can be changed. */
  readonly draft: Draft | undefined;
  readonly caption: Caption;
  /** Whether the map shows an earlier moment. */
  readonly isPast: boolean;
  readonly canSkip: boolean;
  /** Ready has been pressed with troops unplaced. */
  readonly isAsking?: boolean;
}

/** The controls under the map: one row for what is chosen or going on, and one for the tools. */
export class Dock {
  readonly element = element('div', 'empires-dock');
  /** What the rules would cut down. It lies over the map, so that it never moves the board. */
  readonly warnings = element('ul', 'empires-warnings');
  private readonly caption = element('p', 'empires-caption');
  private readonly marches = element('div', 'empires-marches');
  private readonly title = element('strong');
  private readonly detail = element('small');
  private readonly troops = element('input', 'empires-troops');
  private readonly question = element('div', 'empires-question');
  private readonly loss = element('strong');
  private readonly picker: ToolPicker;
  private readonly buttons: Record<
    'fewer' | 'more' | 'all' | 'earlier' | 'undo' | 'skip' | 'ready' | 'place',
    HTMLButtonElement
  >;
  private readonly editor: HTMLElement;
  private readonly toolRow: HTMLElement;

  constructor(
    private readonly listener: DockListener,
    ordersToggle: HTMLElement,
  ) {
    const edit = (change: (draft: Draft) => void) => (): void => listener.edit(change);
    const add = (step: number): (() => void) =>
      edit((draft) => draft.setAmount((draft.amount?.troops ?? 0) + step));
    const useAll = edit((draft) => {
      draft.setAmount(draft.amount?.most ?? 0);
      draft.moveOn();
    });
    this.buttons = {
      fewer: iconButton('fewer', 'minus', 'One troop fewer', add(-1)),
      more: iconButton('more', 'plus', 'One troop more', add(1)),
      all: button('all', useAll, 'All'),
      earlier: iconButton(
        'earlier',
        'earlier',
        'Make this march earlier',
        edit((draft) => draft.advance()),
      ),
      undo: iconButton(
        'undo',
        'undo',
        'Undo',
        edit((draft) => draft.undo()),
      ),
      skip: button('skip', listener.skip, icon('skip'), 'Skip'),
      ready: button('ready', listener.askReady, 'Ready'),
      place: button(
        'place',
        edit((draft) => draft.use('deploy')),
        'Place troops',
      ),
    };
    const { fewer, more, all, earlier, undo, skip, ready } = this.buttons;
    Object.assign(this.troops, { type: 'number', inputMode: 'numeric', min: '0', ariaLabel: 'Troops' });
    this.troops.onchange = edit((draft) => draft.setAmount(this.troops.valueAsNumber));
    this.editor = element(
      'div',
      'empires-editor',
      element('span', 'empires-subject', this.title, this.detail),
      element('span', 'empires-stepper', fewer, this.troops, more),
      all,
      earlier,
      iconButton(
        'remove',
        'remove',
        'Remove',
        edit((draft) => draft.remove()),
      ),
      iconButton(
        'done',
        'done',
        'Done',
        edit((draft) => draft.choose(undefined)),
      ),
    );
    this.picker = new ToolPicker((tool) => listener.edit((draft) => draft.use(tool)));
    this.toolRow = element('div', 'empires-tools', ...this.picker.elements, undo, ready);
    this.buttons.place.classList.add('empires-primary');
    this.question.append(
      this.loss,
      this.buttons.place,
      button('ready-anyway', listener.ready, 'Ready anyway'),
    );
    Object.assign(this.question, { role: 'alertdialog', ariaLabel: 'Troops not placed' });
    this.element.append(
      element(
        'div',
        'empires-context',
        this.caption,
        this.marches,
        this.editor,
        this.question,
        skip,
        ordersToggle,
      ),
      this.toolRow,
    );
    Object.assign(this.element, { role: 'group', ariaLabel: 'Your orders' });
    this.warnings.ariaLive = 'polite';
    this.update({ tools: [], draft: undefined, caption: { text: '' }, isPast: false, canSkip: false });
  }

  update({ tools, draft, caption, isPast, canSkip, isAsking }: DockState): void {
    const { undo, skip, ready } = this.buttons;
    const shown = isPast ? undefined : draft;
    const row = isAsking
      ? this.question
      : shown?.amount
        ? this.editor
        : shown?.plan.marches.length
          ? this.marches
          : this.caption;
    const isNewQuestion = isAsking && this.question.hidden;
    for (const other of [this.question, this.editor, this.marches, this.caption])
      other.hidden = other !== row;
    this.loss.textContent = isAsking ? `Give up ${countOf(draft?.wasted ?? 0, 'new troop')}?` : '';
    if (isNewQuestion) this.buttons.place.focus({ preventScroll: true });
    const { text, seat } = shown ? { text: tellAllowance(shown), seat: shown.known.seat } : caption;
    rebuild(this.caption, [text, seat], () => [
      ...(seat === undefined ? [] : [emblem(seat)]),
      element('span', '', text),
    ]);
    skip.hidden = !canSkip;
    this.updateEditor(shown);
    this.updateMarches(shown);
    const warnings = shown?.forecast.warnings ?? [];
    rebuild(this.warnings, warnings, () =>
      warnings.map((warning) => element('li', '', icon('warning'), warning)),
    );

    this.toolRow.hidden = !tools;
    this.picker.update(tools, draft);
    undo.disabled = !draft?.canUndo;
    ready.disabled = !draft;
    ready.classList.toggle('empires-primary', draft?.wasted === 0);
  }

  private updateEditor(draft: Draft | undefined): void {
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

  private updateMarches(draft: Draft | undefined): void {
    const rows = (draft?.forecast.marches ?? []).map(({ troops, chance, together }, rank) => ({
      route: draft ? tellMarch(draft, rank).route : '',
      facts:
        countOf(troops, 'troop') +
        (chance === undefined ? '' : ` · ${percentOf(chance)}${together.length > 1 ? ' in all' : ''}`),
    }));
    rebuild(this.marches, rows, () =>
      rows.map(({ route, facts }, rank) => {
        const choose = (): void => {
          this.listener.edit((chosen) => chosen.choose(rank));
          this.buttons.fewer.focus({ preventScroll: true });
        };
        const subject = element(
          'span',
          'empires-subject',
          element('strong', '', route),
          ' ',
          element('small', '', facts),
        );
        return button(
          `march-${rank}`,
          choose,
          element('b', 'empires-number', String(rank + 1)),
          ' ',
          subject,
        );
      }),
    );
  }
}
