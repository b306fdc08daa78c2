import { element } from '../../../src/view/dom.ts';
import { countOf, percentOf } from '../words.ts';
import { AmountEditor } from './amount-editor.ts';
import { button, emblem, icon, iconButton, rebuild } from './dom.ts';
import type { Draft, Tool } from './draft.ts';
import { tellAllowance, tellMarch } from './draft-words.ts';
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
  private readonly question = element('div', 'empires-question');
  private readonly loss = element('strong');
  private readonly picker: ToolPicker;
  private readonly buttons: Record<'undo' | 'skip' | 'ready' | 'place', HTMLButtonElement>;
  private readonly editor: AmountEditor;
  private readonly toolRow: HTMLElement;

  constructor(
    private readonly listener: DockListener,
    ordersToggle: HTMLElement,
  ) {
    const edit = (change: (draft: Draft) => void) => (): void => listener.edit(change);
    this.buttons = {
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
    const { undo, skip, ready } = this.buttons;
    this.editor = new AmountEditor(listener.edit);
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
        this.editor.element,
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
        ? this.editor.element
        : shown?.plan.marches.length
          ? this.marches
          : this.caption;
    const isNewQuestion = isAsking && this.question.hidden;
    for (const other of [this.question, this.editor.element, this.marches, this.caption])
      other.hidden = other !== row;
    this.loss.textContent = isAsking ? `Give up ${countOf(draft?.wasted ?? 0, 'new troop')}?` : '';
    if (isNewQuestion) this.buttons.place.focus({ preventScroll: true });
    const { text, seat } = shown ? { text: tellAllowance(shown), seat: shown.known.seat } : caption;
    rebuild(this.caption, [text, seat], () => [
      ...(seat === undefined ? [] : [emblem(seat)]),
      element('span', '', text),
    ]);
    skip.hidden = !canSkip;
    this.editor.update(shown);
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
          this.editor.focus();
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
