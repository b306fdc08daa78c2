import { element } from '../../../src/view/dom.ts';
import { MAPS } from '../maps.ts';
import { countOf, percentOf } from '../words.ts';
import { button, emblem, icon, iconButton, rebuild, spoken } from './dom.ts';
import type { Draft, Tool } from './draft.ts';
import { tellAllowance, tellMarch } from './planning.ts';

export interface DockListener {
  edit(change: (draft: Draft) => void): void;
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
}

const TOOLS: Readonly<Record<Tool, string>> = { deploy: 'Deploy', hide: 'Hide', march: 'March' };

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
  private readonly unspent = element('small');
  private readonly tools: { tool: Tool; control: HTMLButtonElement; left: HTMLElement }[];
  private readonly buttons: Record<
    'fewer' | 'more' | 'all' | 'earlier' | 'undo' | 'skip' | 'ready',
    HTMLButtonElement
  >;
  private readonly editor: HTMLElement;
  private readonly toolRow: HTMLElement;

  constructor(private readonly listener: DockListener) {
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
      ready: button('ready', listener.ready, 'Ready', this.unspent),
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
    this.tools = (Object.keys(TOOLS) as Tool[]).map((tool) => {
      const left = element('b');
      const control = button(
        tool,
        edit((draft) => draft.use(tool)),
        TOOLS[tool],
        ' ',
        left,
        spoken(' left'),
      );
      control.setAttribute('aria-keyshortcuts', tool[0]);
      return { tool, control, left };
    });
    const picker = element('span', 'empires-picker', ...this.tools.map(({ control }) => control));
    this.toolRow = element('div', 'empires-tools', picker, undo, ready);
    this.element.append(
      element('div', 'empires-context', this.caption, this.marches, this.editor, skip),
      this.toolRow,
    );
    Object.assign(this.element, { role: 'group', ariaLabel: 'Your orders' });
    this.warnings.ariaLive = 'polite';
    this.update({ tools: [], draft: undefined, caption: { text: '' }, isPast: false, canSkip: false });
  }

  update({ tools, draft, caption, isPast, canSkip }: DockState): void {
    const { undo, skip, ready } = this.buttons;
    const shown = isPast ? undefined : draft;
    this.editor.hidden = !shown?.amount;
    this.marches.hidden = !this.editor.hidden || !shown?.plan.marches.length;
    this.caption.hidden = !(this.editor.hidden && this.marches.hidden);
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
    for (const { tool, control, left } of this.tools) {
      control.hidden = !tools?.includes(tool);
      control.disabled = !draft;
      control.ariaPressed = String(draft?.tool === tool);
      left.textContent = draft ? String(draft.left(tool)) : '–';
    }
    undo.disabled = !draft?.canUndo;
    ready.disabled = !draft;
    const unspent = draft?.forecast.unspent ?? 0;
    ready.classList.toggle('empires-primary', draft !== undefined && unspent === 0);
    this.unspent.textContent = unspent > 0 ? ` ${unspent} unused` : '';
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
    const rows = (draft?.forecast.marches ?? []).map(({ troops, chance }, rank) => ({
      route: draft ? tellMarch(draft, rank).route : '',
      facts: countOf(troops, 'troop') + (chance === undefined ? '' : ` · ${percentOf(chance)}`),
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
        return button(`march-${rank}`, choose, element('b', '', String(rank + 1)), ' ', subject);
      }),
    );
  }
}
