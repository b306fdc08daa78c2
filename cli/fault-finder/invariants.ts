import { isDeepStrictEqual } from 'node:util';
import {
  awaitedSeats,
  encode,
  everyone,
  type Game,
  has,
  isAccepted,
  isOver,
  MAX_SEATS,
  NOBODY,
  type Played,
  type Position,
  pick,
  type Random,
  randomValue,
  type Seat,
  type SeatSet,
  seatList,
  sharesOf,
  toJson,
  without,
} from '../../src/index.ts';
import { Found } from './fault.ts';
import { differs } from './watch-rules.ts';

/** The referee packs each share into 32 bits. */
const MAX_SHARE = 2 ** 32 - 1;

const named = (seats: SeatSet): string => `seat ${seatList(seats).join(' and ')}`;

/** Asks twice, and requires one answer and an untouched state. */
export function askTwice<Answer>(game: Game, state: unknown, name: string, ask: () => Answer): Answer {
  const before = encode(game.state, state);
  const answer = ask();
  let after: Uint8Array | undefined;
  try {
    after = encode(game.state, state);
  } catch {
    // A state that no longer fits its schema has changed too.
  }
  if (!isDeepStrictEqual(before, after))
    throw new Found('nondeterministic', `${name} changes the state. Only step, roll and forfeit may.`);
  if (!isDeepStrictEqual(answer, ask())) throw differs(name);
  return answer;
}

function checkShares(game: Game, position: Position): void {
  const shares = sharesOf(game, position);
  const all = position.forfeited === NOBODY ? game.outcome(position.state) : shares;
  const gives = `outcome gives [${all.join(', ')}] for ${position.seats} seats.`;
  if (!shares.every((share) => Number.isInteger(share) && share >= 0 && share <= MAX_SHARE))
    throw new Found('shares', `${gives} Give each seat a whole number from 0 to ${MAX_SHARE}.`);
  if (shares.every((share) => share === 0))
    throw new Found('shares', `${gives} Somebody must get the pot: give equal shares for a draw.`);
  if (all.slice(position.seats).some((share) => share !== 0))
    throw new Found('shares', `${gives} Give 0 to a seat that is not at the table.`);
  const paid = shares.findIndex((share, seat) => share > 0 && has(game.out(position.state), seat));
  if (paid >= 0) throw new Found('out-with-share', `${gives} Seat ${paid} is out, so give it 0.`);
}

/** What the channel and the adjudicator rely on in every position. */
export function checkPosition(game: Game, position: Position): void {
  const { state, seats } = position;
  const [awaited, out] = askTwice(game, state, 'awaited, out, isChance or isSealed', () => [
    game.awaited(state),
    game.out(state),
    Number(game.isChance(state)),
    Number(game.isSealed(state)),
  ]);
  if (!Number.isInteger(awaited) || awaited < 0 || awaited > everyone(MAX_SEATS))
    throw new Found(
      'out-awaited',
      `awaited gives ${awaited}, which is no set of seats. Use only(seat) or NOBODY.`,
    );
  if (isOver(game, position)) {
    askTwice(game, state, 'outcome', () => sharesOf(game, position));
    checkShares(game, position);
    return;
  }
  const playing = without(everyone(seats), out);
  const stray = without(awaitedSeats(game, position), playing);
  if (stray !== NOBODY) {
    const problem = `awaited names ${named(stray)}, which is out or not at the table, and so will never answer.`;
    throw new Found('out-awaited', `${problem} Skip such seats.`);
  }
  if (playing === NOBODY)
    throw new Found('out-awaited', 'A roll is due, but every seat is out. End the game.');
}

/** `moves` must list just what `check` accepts. Its omissions are looked for among inputs much like the listed. */
export function checkMoves(game: Game, state: unknown, seat: Seat, random: Random): void {
  const moves = game.moves?.(state, seat) ?? [];
  const isLegal = (input: unknown): boolean => isAccepted(game.check(state, seat, input));
  const refused = moves.find((input) => !isLegal(input));
  if (refused !== undefined) throw new Found('moves', `moves lists ${toJson(refused)}, which check refuses.`);
  if (moves.length === 0) return;
  const [own, other] = [pick(moves, random), randomValue(game.input, random)];
  const fields = game.input.kind === 'struct' ? Object.entries(other as object) : [];
  const guesses = [other, ...fields.map(([name, value]) => ({ ...(own as object), [name]: value }))];
  const missing = guesses.find(
    (guess) => isLegal(guess) && !moves.some((input) => isDeepStrictEqual(input, guess)),
  );
  if (missing !== undefined)
    throw new Found('moves', `check accepts ${toJson(missing)}, which moves leaves out.`);
}

export function checkStep(game: Game, { before, after, forfeited }: Played): void {
  const out = game.out(after.state);
  const back = without(game.out(before.state), out);
  if (back !== NOBODY)
    throw new Found(
      'out-returns',
      `out no longer names ${named(back)}, whose player may have left. Out is for good.`,
    );
  const staying = without(forfeited, out);
  if (staying !== NOBODY && !isOver(game, after)) {
    const problem = `The game goes on with ${named(staying)} still in it, so a player who is gone can stall it for ever.`;
    throw new Found('idle-forfeit', `${problem} End the game in forfeit, or name the seat in out.`);
  }
  checkPosition(game, after);
}
