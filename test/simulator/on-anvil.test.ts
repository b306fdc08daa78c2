import { afterAll, beforeAll, expect, test } from 'vitest';
import { DEVNET_ID } from '../../channel/model/limits.ts';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
import { matchOf } from '../../channel/protocol/match.ts';
import { localSeats } from '../../channel/session/local-seats.ts';
import { compileReferee } from '../../src/compiler/referee.ts';
import game from '../engine/auction/rules.ts';
import { STAKE, startChain } from '../support/chain.ts';
import { realKeys } from './keys.ts';
import { scenarioOf } from './scenarios.ts';
import { simulate, WINDOW } from './world.ts';

let devnet;
let referee;
beforeAll(async () => {
  devnet = await startChain();
  referee = await devnet.deploy(await compileReferee(`${import.meta.dirname}/../engine/auction/rules.ts`));
});
afterAll(() => devnet.stop());

const stakedScenario = (seed) => ({ ...scenarioOf(seed), table: 'staked' });

/** Seeds whose games, between them, have each call both mined and refused where the simulator ever sees that. */
function sample() {
  const covered = new Set();
  return Array.from({ length: 300 }, (_, seed) => seed).filter((seed) => {
    const before = covered.size;
    const { history, view } = simulate(stakedScenario(seed)).chain;
    for (const { call, mined } of history) covered.add(`${call.call} ${mined} ${view.epoch > 0}`);
    return covered.size > before || seed < 6;
  });
}

const comparable = ({ now: _, ...view }) =>
  JSON.parse(
    JSON.stringify(view, (key, value) =>
      key === 'transaction' ? undefined : typeof value === 'bigint' ? `${value}` : value,
    ),
  );

test.each(sample())(
  'the adjudicator takes and refuses the same calls as its model in game %i',
  async (seed) => {
    const { chain } = devnet;
    const scenario = stakedScenario(seed);
    const start = (await chain.now()) + 100;
    const windows = { fundingDeadline: start + WINDOW, refuteWindow: WINDOW, moveWindow: WINDOW };
    const agreed = {
      chainId: DEVNET_ID,
      adjudicator: devnet.adjudicator.address,
      referee: referee.address,
      stake: STAKE,
      ...windows,
    };
    const records = await localSeats(nodeEd25519, { game, seats: scenario.seats, terms: agreed });
    const [{ terms }] = records;
    await Promise.all(terms.seats.map(({ account }) => devnet.setBalance(account, 100n * STAKE)));
    const ports = records.map(({ identity }) => chain.port({ terms, keys: [], account: identity.account }));

    const { history } = simulate(scenario, {
      match: matchOf(game, terms),
      keys: realKeys(records),
      start,
    }).chain;
    expect(history.length).toBeGreaterThan(0);
    for (const { sender, call, now, mined, view } of history) {
      await devnet.at(now);
      const receipt = await ports[sender].send({ ...call, last: false }).catch((error) => {
        if (error.code !== 'reverted') throw error;
      });
      expect(receipt?.succeeded ?? false, `${call.call} by seat ${sender} at second ${now - start}`).toBe(
        mined,
      );
      if (mined) expect(comparable(await ports[sender].read())).toEqual(comparable(view));
    }
    await devnet.anvil.call('evm_mine');
  },
);
