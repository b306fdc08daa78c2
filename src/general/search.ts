import type { Entropy, Random } from '../engine/random.ts';
import { seatList } from '../engine/seat-list.ts';
import type { Game } from '../parts/game.ts';
import type { GameKit } from '../parts/kit.ts';
import type { Knowledge } from '../parts/secrets.ts';
import { blank, copy } from '../schema/values.ts';
import { NOBODY, type Seat } from '../subset/seats.ts';
import { legalChoices, pretendEntropy, randomChoice, randomInput } from './choices.ts';

interface Arm {
  readonly choice: unknown;
  visits: number;
  reward: number;
}

/** Each awaited seat has its own arms and picks without seeing the others', as in a sealed step. */
interface Node {
  visits: number;
  readonly arms: Arm[][];
  /** By the arms that were picked. */
  readonly children: Map<string, Node>;
}

/** One imagined game: the public state, and the searching seat's opening. */
interface World {
  state: unknown;
  opening: unknown;
}

const EXPLORATION = 1;
/** In steps. */
const CHECK_COST = 1 / 8;
const SAMPLED_ARMS = 16;
/** An imagined game that runs longer is scored as a draw. */
const MAX_PLAYOUT = 400;
/** Each step moves a result this far towards a draw, so that a win comes soon and a loss late. */
const PATIENCE = 0.995;

const newNode = (): Node => ({ visits: 0, arms: [], children: new Map() });

/**
 * UCT over the game's own rules. The tree ends at a roll, and at an input that rests on secrets; from there
 * on, play is random. Another seat with secrets is imagined to give any input that the public rules accept.
 */
export class Search {
  readonly #kit: GameKit;
  readonly #known: Knowledge;
  readonly #random: Random;
  readonly #entropy: Entropy;
  readonly #root = newNode();
  #steps = 0;

  constructor(kit: GameKit, known: Knowledge, random: Random) {
    // Where legal inputs are rare, looking for them is most of the work, so it counts against the budget.
    const check: Game['check'] = (state, seat, input) => {
      this.#steps += CHECK_COST;
      return kit.game.check(state, seat, input);
    };
    this.#kit = { ...kit, game: { ...kit.game, check } };
    this.#known = known;
    this.#random = random;
    this.#entropy = pretendEntropy(random);
  }

  /** The choices that came out best after about this many steps. */
  run(steps: number): unknown[] {
    const arms = this.#armsOf(this.#root, this.#known, this.#known.seat);
    while (arms.length > 1 && this.#steps < steps) this.#imagine();
    const worth = ({ visits, reward }: Arm): number => visits + reward / (visits + 1);
    const most = Math.max(...arms.map(worth));
    return arms.filter((arm) => worth(arm) === most).map(({ choice }) => choice);
  }

  #armsOf(node: Node, { state, opening }: World, seat: Seat): Arm[] {
    if (node.arms[seat]) return node.arms[seat];
    const known = { state, seat, opening };
    const choices =
      legalChoices(this.#kit, known) ??
      Array.from({ length: SAMPLED_ARMS }, () => randomChoice(this.#kit, known, this.#random));
    node.arms[seat] = choices.flatMap((choice) =>
      choice === undefined ? [] : { choice, visits: 0, reward: 0 },
    );
    return node.arms[seat];
  }

  #select(node: Node, arms: readonly Arm[]): number {
    const spread = EXPLORATION * Math.sqrt(Math.log(node.visits + 1));
    let [best, highest] = [-1, -1];
    for (const [index, { visits, reward }] of arms.entries()) {
      // The noise keeps seats with equal arms from picking in lockstep.
      const bound =
        visits === 0
          ? 100 + this.#random()
          : reward / visits + (spread * (1 + this.#random() / 4)) / Math.sqrt(visits);
      if (bound > highest) [best, highest] = [index, bound];
    }
    return best;
  }

  /** The input for a choice, or for a random one. Undefined where the seat has none. */
  #inputOf(world: World, seat: Seat, arm?: Arm): unknown {
    const { game, secrets } = this.#kit;
    if (!secrets || seat !== this.#known.seat)
      return arm ? arm.choice : randomInput(game, world.state, seat, this.#random);
    const known = { ...world, seat };
    const choice = arm?.choice ?? secrets.automatic?.(known) ?? randomChoice(this.#kit, known, this.#random);
    const concealed = choice === undefined ? undefined : secrets.conceal(known, choice, this.#entropy);
    if (!concealed || 'refused' in concealed) return undefined;
    world.opening = concealed.opening;
    return concealed.input;
  }

  #imagine(): void {
    const { game, secrets } = this.#kit;
    const world = { state: copy(game.state, this.#known.state), opening: this.#known.opening };
    const picked: [Seat, Arm][] = [];
    let node: Node | undefined = this.#root;
    let shares: readonly number[] = [];
    let depth = 0;
    playing: for (; depth < MAX_PLAYOUT; depth++) {
      if (game.isChance(world.state)) {
        world.state = game.roll(world.state, this.#entropy());
        node = undefined;
        continue;
      }
      const awaited = game.awaited(world.state);
      if (awaited === NOBODY) {
        shares = game.outcome(world.state);
        break;
      }
      const inputs = blank(game.inputs);
      let key = '';
      for (const seat of seatList(awaited)) {
        const arms = node && (!secrets || seat === this.#known.seat) ? this.#armsOf(node, world, seat) : [];
        const index = node ? this.#select(node, arms) : -1;
        if (arms[index]) picked.push([seat, arms[index]]);
        key += `${index},`;
        const input = this.#inputOf(world, seat, arms[index]);
        if (input === undefined) break playing;
        inputs[seat] = copy(game.input, input);
      }
      world.state = game.step(world.state, inputs);
      if (node) node.visits++;
      node = node && !secrets ? descend(node, key) : undefined;
    }
    this.#steps += depth + 1;
    const total = shares.reduce((sum, share) => sum + share, 0);
    const even = 1 / game.maxSeats;
    for (const [seat, arm] of picked) {
      arm.visits++;
      arm.reward += total > 0 ? even + (shares[seat] / total - even) * PATIENCE ** depth : even;
    }
  }
}

/** The child for these picks. A new one is added to the tree, and is first entered by a later playout. */
function descend(node: Node, key: string): Node | undefined {
  const child = node.children.get(key);
  if (!child) node.children.set(key, newNode());
  return child;
}
