import { element } from '../../../src/view/dom.ts';
import { button } from './dom.ts';
import type { Draft, Tool } from './draft.ts';

/** With every troop placed, those deployed this round can still be hidden instead. */
function hidingNote(left: number, unspent: number): string {
  if (left === 0) return 'no more';
  return unspent === 0 ? 'instead' : `up to ${Math.min(left, unspent)}`;
}

const WORDS: Readonly<Record<Tool, { name: string; note(left: number, unspent: number): string }>> = {
  deploy: { name: 'Deploy', note: () => 'openly' },
  hide: { name: 'Hide', note: hidingNote },
  march: { name: 'March', note: (left) => `${left} left` },
};

/** Deploy and Hide stand together behind one count, since they spend the same new troops. */
export class ToolPicker {
  readonly elements: readonly HTMLElement[];
  private readonly unspent = element('b');
  private readonly tools: { tool: Tool; control: HTMLButtonElement; note: HTMLElement }[];

  constructor(use: (tool: Tool) => void) {
    this.tools = (Object.keys(WORDS) as Tool[]).map((tool) => {
      const note = element('small');
      const control = button(tool, () => use(tool), WORDS[tool].name, ' ', note);
      control.setAttribute('aria-keyshortcuts', tool[0]);
      return { tool, control, note };
    });
    const [deploy, hide, march] = this.tools.map(({ control }) => control);
    const count = element('span', 'empires-allowance', this.unspent, ' ', element('small', '', 'to place'));
    const troops = element('span', 'empires-picker', count, deploy, hide);
    Object.assign(troops, { role: 'group', ariaLabel: 'New troops' });
    this.elements = [troops, element('span', 'empires-picker', march)];
  }

  update(tools: readonly Tool[] | undefined, draft: Draft | undefined): void {
    this.unspent.textContent = draft ? String(draft.forecast.unspent) : '–';
    for (const { tool, control, note } of this.tools) {
      control.hidden = !tools?.includes(tool);
      control.disabled = !draft;
      control.ariaPressed = String(draft?.tool === tool);
      note.textContent = draft ? WORDS[tool].note(draft.left(tool), draft.forecast.unspent) : '';
    }
  }
}
