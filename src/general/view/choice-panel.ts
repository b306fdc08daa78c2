import { secureEntropy, seededRandom } from '../../engine/random.ts';
import type { GameKit } from '../../parts/kit.ts';
import type { Knowledge } from '../../parts/secrets.ts';
import type { Shape } from '../../schema/shapes.ts';
import { blank } from '../../schema/values.ts';
import type { ViewHost } from '../../view/contract.ts';
import { element } from '../../view/dom.ts';
import { canChoose, legalChoices, randomChoice, samplingRemedy } from '../choices.ts';
import { labelOf, spaced } from '../words.ts';
import { inputControls } from './input-form.ts';
import { type Showing, wordsFor } from './showing.ts';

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

/** A choice with no schema is put into words as it stands. */
function plainWords(value: unknown): string {
  if (Array.isArray(value)) return `(${value.map(plainWords).join(', ')})`;
  if (typeof value !== 'object' || !value) return `${value}`;
  return Object.entries(value)
    .map(([name, inner]) => `${spaced(name)} ${plainWords(inner)}`)
    .join(', ');
}

/** A choice is an input, unless the game has secrets. */
function schemaOf({ game, secrets }: GameKit): Shape | undefined {
  return secrets ? secrets.choice : game.input;
}

function buttons(kit: GameKit, showing: Showing, choices: readonly unknown[]): HTMLElement[] {
  const { host } = showing;
  const shape = schemaOf(kit);
  const texts = choices.map((choice) => (shape ? wordsFor(showing, shape, choice) : plainWords(choice)));
  const [lone, more] = shape?.kind === 'struct' ? shape.fields : [];
  const isBrief = lone && !more && lone.shape.kind !== 'nullable';
  const heading = isBrief ? `${spaced(lone.name)} ` : showing.clicks ? sharedStart(texts) : '';
  const made = texts.map((words, at) =>
    Object.assign(
      asTarget(
        words,
        button(words.slice(heading.length), '', () => host.play(choices[at])),
      ),
      { ariaLabel: words },
    ),
  );
  return [
    element('h2', '', labelOf(heading.trim() || 'your move')),
    element('div', 'general-buttons', ...made),
  ];
}

/** The whole words with which all of two or more texts start, outside any brackets. */
function sharedStart([first, ...others]: readonly string[]): string {
  const starts = [...first.replace(/\(.*/, '').matchAll(/ /g)].map(({ index }) => first.slice(0, index + 1));
  return (
    (others.length > 0 && starts.findLast((start) => others.every((text) => text.startsWith(start)))) || ''
  );
}

function form(shape: Shape, host: ViewHost, first: unknown, suggest: () => void): HTMLElement {
  const names = host.seats.map(({ name }) => name);
  const { node, read } = inputControls(shape, 'your move', first ?? blank(shape), names);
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

/** The legal choices as buttons; where they are too many, a form, or with no schema a few samples. */
export function choicePanel(kit: GameKit, showing: Showing): HTMLElement {
  const { host, scene, clicks } = showing;
  const panel = element('section', 'general-choices');
  if (clicks) {
    panel.append(...buttons(kit, showing, clicks.offered));
    return panel;
  }
  const { state, viewer: seat, openings } = scene;
  if (!scene.canChoose || seat === undefined) return panel;
  const known: Knowledge = { state, seat, opening: openings[seat] };
  const random = seededRandom(`${secureEntropy()}`);
  const [legal, shape] = [legalChoices(kit, known), schemaOf(kit)];
  function content(): HTMLElement[] {
    if (legal?.length === 0) return [element('p', '', 'The rules allow you no move.')];
    if (legal && (!shape || legal.length <= MOST_BUTTONS)) return buttons(kit, showing, legal);
    if (shape) return [form(shape, host, randomChoice(kit, known, random), again)];
    if (!canChoose(kit)) return [element('p', '', samplingRemedy(kit))];
    const samples = Array.from({ length: SUGGESTIONS }, () => randomChoice(kit, known, random));
    const distinct = new Map(
      samples.flatMap((choice) => (choice === undefined ? [] : [[plainWords(choice), choice]])),
    );
    return [
      ...buttons(kit, showing, [...distinct.values()]),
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
