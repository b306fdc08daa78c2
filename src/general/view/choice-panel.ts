import { secureEntropy, seededRandom } from '../../engine/random.ts';
import type { GameKit, Knowledge } from '../../parts/secrets.ts';
import { blank } from '../../schema/values.ts';
import type { Scene, ViewHost } from '../../view/contract.ts';
import { element } from '../../view/dom.ts';
import { canChoose, legalChoices, randomChoice, samplingRemedy } from '../choices.ts';
import { inWords, labelOf, spaced } from '../words.ts';
import { inputControls } from './input-form.ts';

const MOST_BUTTONS = 48;
const SUGGESTIONS = 6;

function button(label: string, look: string, onclick: (() => unknown) | null): HTMLButtonElement {
  return Object.assign(element('button', `button ${look}`, label), {
    type: onclick ? 'button' : 'submit',
    onclick,
  });
}

function asTarget(target: string, made: HTMLButtonElement): HTMLButtonElement {
  made.dataset.target = target;
  made.toggleAttribute('data-legal', true);
  return made;
}

/** A secret choice has no schema, so it is put into words as it stands. */
function plainWords(value: unknown): string {
  if (Array.isArray(value)) return `(${value.map(plainWords).join(', ')})`;
  if (typeof value !== 'object' || !value) return `${value}`;
  return Object.entries(value)
    .map(([name, inner]) => `${spaced(name)} ${plainWords(inner)}`)
    .join(', ');
}

function buttons({ game, secrets }: GameKit, host: ViewHost, choices: readonly unknown[]): HTMLElement[] {
  const names = host.seats.map(({ name }) => name);
  const [lone, more] = !secrets && game.input.kind === 'struct' ? game.input.fields : [];
  const isBrief = lone && !more && lone.shape.kind !== 'nullable';
  const made = choices.map((choice) => {
    const words = secrets ? plainWords(choice) : inWords(game.input, choice, names);
    const label = isBrief ? words.slice(spaced(lone.name).length + 1) : words;
    return Object.assign(
      asTarget(
        words,
        button(label, '', () => host.play(choice)),
      ),
      { ariaLabel: words },
    );
  });
  return [
    element('h2', '', isBrief ? labelOf(lone.name) : 'Your move'),
    element('div', 'general-buttons', ...made),
  ];
}

function form({ game }: GameKit, host: ViewHost, first: unknown, suggest: () => void): HTMLElement {
  const names = host.seats.map(({ name }) => name);
  const { node, read } = inputControls(game.input, 'your move', first ?? blank(game.input), names);
  const actions = [
    button('Suggest', 'general-again', suggest),
    asTarget('play', button('Play', 'primary', null)),
  ];
  const made = element('form', '', node, element('div', 'general-buttons', ...actions));
  made.onsubmit = (event) => {
    event.preventDefault();
    void host.play(read());
  };
  return made;
}

/** The legal choices as buttons; where they are too many, a form, or for secret ones a few samples. */
export function choicePanel(kit: GameKit, host: ViewHost, scene: Scene): HTMLElement {
  const panel = element('section', 'general-choices');
  const { state, viewer: seat, openings } = scene;
  if (!scene.canChoose || seat === undefined) return panel;
  const known: Knowledge = { state, seat, opening: openings[seat] };
  const random = seededRandom(`${secureEntropy()}`);
  const legal = legalChoices(kit, known);
  function content(): HTMLElement[] {
    if (legal?.length === 0) return [element('p', '', 'The rules allow you no move.')];
    if (legal && (kit.secrets || legal.length <= MOST_BUTTONS)) return buttons(kit, host, legal);
    if (!kit.secrets) return [form(kit, host, randomChoice(kit, known, random), again)];
    if (!canChoose(kit)) return [element('p', '', samplingRemedy(kit))];
    const samples = Array.from({ length: SUGGESTIONS }, () => randomChoice(kit, known, random));
    const distinct = new Map(
      samples.flatMap((choice) => (choice === undefined ? [] : [[plainWords(choice), choice]])),
    );
    return [
      ...buttons(kit, host, [...distinct.values()]),
      button('Other choices', 'quiet general-again', again),
    ];
  }
  function again(): void {
    panel.replaceChildren(...content());
    panel.querySelector<HTMLElement>('.general-again')?.focus();
  }
  panel.append(...content());
  return panel;
}
