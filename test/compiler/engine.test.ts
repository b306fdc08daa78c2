import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import type { Probe } from '../../cli/referee/compare.ts';
import { checkProbe, forfeitProbe, inspectProbe, stepProbe } from '../../cli/referee/engine-probes.ts';
import { compileReferee } from '../../src/compiler/referee.ts';
import { compileSolidity } from '../../src/compiler/solc.ts';
import { awaitedSeats, chanceCommitment, checkInput, sealOf, stepKind } from '../../src/engine/steps.ts';
import {
  blank,
  type Game,
  openingPosition,
  pick,
  playStep,
  type StepInput,
  seatList,
  seededEntropy,
  seededRandom,
} from '../../src/index.ts';
import { randomValue } from './random-values.ts';
import { compareOnAnvil, importGame, writeRules } from './scratch-game.ts';

const CHANNEL = 2n ** 255n + 12345n;
const REVERSI = join(PACKAGE_ROOT, 'games/reversi/rules.ts');

/** Three rounds of a roll and sealed bids, some of which need proofs. */
const auction = (leaving: string) => `
const Table = struct({ round: uint(3), playing: uint(15), gone: uint(15), prize: uint(6), scores: array(uint(99), 4) });
export default defineGame({
  name: 'auction', seats: [2, 4], state: Table, input: struct({ bid: uint(7) }),
  circuits: { low: ['bid'], high: ['bid', 'seat'] },
  setup: (_, seats) => ({ ...blank(Table), playing: 2 ** seats - 1 }),
  isChance: (table) => table.round < 3 && table.prize === 0,
  roll: (table, roll) => ({ ...table, prize: draw(roll, 0, 6) + 1 }),
  isSealed: ({ round }) => round !== 1,
  awaited: (table) => (table.round < 3 && table.prize > 0 ? table.playing : 0),
  check: (_, seat, { bid }) => (bid === 7 ? refuse('too-high') : accept()),
  proof(_, seat, { bid }) {
    if (bid === 1) return prove('low', [BigInt(bid)]);
    return bid === 6 ? prove('high', [BigInt(bid), BigInt(seat)]) : noProof();
  },
  step(table, bids) {
    for (let seat = 0; seat < bids.length; seat++) table.scores[seat] += bids[seat].bid + table.prize;
    table.round++;
    table.prize = 0;
    return table;
  },
  outcome: (table) => table.scores,
  ${leaving}
});`;

const PLAYING_ON = `out: (table) => table.gone,
  forfeit(table, seats) {
    table.gone |= seats;
    table.playing &= ~seats;
    if ((table.playing & (table.playing - 1)) === 0) table.round = 3;
    return table;
  }`;

/** Plays random games with right and wrong inputs, resignations and timeouts, and notes what came up. */
function probeRandomGames(game: Game, games: number) {
  const [random, entropy] = [seededRandom(game.name), seededEntropy(game.name)];
  const probes: Probe[] = [];
  const seen = new Set<string>();
  const opens = new Map<bigint, Partial<StepInput>>();
  const input = (fields: Partial<StepInput>) => ({ ...blank(game.stepInput), ...fields });
  for (let count = 0; count < games; count++) {
    let position = openingPosition(game, {}, game.minSeats + (count % (game.maxSeats - game.minSeats + 1)));
    const answer = (seat: number): StepInput => {
      const kind = stepKind(game, position);
      const secret = entropy();
      if (kind === 'reveal') return input(opens.get(position.seals[seat]) ?? {});
      if (kind === 'commit' || kind === 'chance') {
        const commitment = chanceCommitment(CHANNEL, seat, secret);
        opens.set(commitment, { secret });
        return input({ commitment, ...(kind === 'chance' && opens.get(position.commitments[seat])) });
      }
      const choice = randomValue(game.input, random, entropy);
      if (game.check(position.state, seat, choice) !== '') return answer(seat);
      if (kind === 'play') return input({ input: choice });
      const commitment = sealOf(game, CHANNEL, seat, secret, choice);
      opens.set(commitment, { secret, input: choice });
      return input({ commitment });
    };
    const ask = (seat: number, given: StepInput, resigning: boolean) => {
      seen.add(checkInput(game, CHANNEL, position, seat, given, resigning));
      probes.push(checkProbe(game, CHANNEL, position, seat, given, resigning));
      return given;
    };
    for (;;) {
      probes.push(inspectProbe(game, position));
      const stray = randomValue(game.stepInput, random, entropy) as StepInput;
      for (const given of [stray, input({ kind: stray.kind }), input({ input: stray.input })]) {
        ask(Math.floor(random() * 4), given, random() < 0.5);
      }
      const awaited = seatList(awaitedSeats(game, position));
      if (awaited.length === 0) break;
      const leaver = random() < 0.08 ? pick(awaited, random) : undefined;
      const timedOut = leaver !== undefined && random() < 0.5 ? 1 << leaver : 0;
      const given = Array.from({ length: position.seats }, (_, seat) => {
        if (!awaited.includes(seat)) return undefined;
        if (leaver === undefined) return ask(seat, answer(seat), false);
        return ask(seat, input({ kind: seat === leaver || random() < 0.2 ? 'resign' : 'abstain' }), true);
      });
      probes.push(timedOut ? forfeitProbe(game, position, timedOut) : stepProbe(game, position, given));
      const played = playStep(game, position, given, timedOut);
      position = played.after;
      seen.add(played.kind).add(position.phase);
    }
  }
  return { probes, seen: [...seen] };
}

const EVERY_GAME = ['', 'play', 'forfeit', 'game-over', 'not-your-turn', 'unused-field', 'nobody-resigned'];
const SEALS_AND_CHANCE = ['commit', 'chance', 'seal', 'reveal', 'wrong-secret', 'broken-seal'];

test.each([
  ['whose seats play on', writeRules(auction(PLAYING_ON)), [...SEALS_AND_CHANCE, 'repeat']],
  ['that ends at a forfeit', writeRules(auction('')), SEALS_AND_CHANCE],
  ['of Reversi', REVERSI, ['occupied', 'no-flip']],
])('the referee and the engine agree at every step of a game %s', async (_, file, expected) => {
  const { probes, seen } = probeRandomGames(await importGame(file), 40);
  expect(seen).toEqual(expect.arrayContaining([...EVERY_GAME, ...expected]));
  const compared = await compareOnAnvil(await compileReferee(file), probes);
  expect(compared.find(({ difference }) => difference)).toBeUndefined();
});

test('a referee has exactly the functions of IReferee', async () => {
  const source = readFileSync(join(PACKAGE_ROOT, 'channel/contracts/IReferee.sol'), 'utf8');
  const { IReferee } = await compileSolidity({ 'IReferee.sol': source });
  const { abi } = await compileReferee(REVERSI);
  const unnamed = (items: readonly object[]) =>
    JSON.stringify(items).replaceAll('"name":"next"', '"name":""');
  expect(unnamed(abi.filter(({ type }) => type === 'function'))).toBe(unnamed(IReferee.abi));
});
