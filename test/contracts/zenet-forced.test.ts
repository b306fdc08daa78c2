import { fileURLToPath } from 'node:url';
import { bytesToBigInt, bytesToHex } from 'viem';
import { afterAll, expect, test } from 'vitest';
import { keyHashesOf } from '../../channel/model/edition.ts';
import zenet from '../../games/zenet/rules.ts';
import { compileReferee } from '../../src/compiler/referee.ts';
import { encode } from '../../src/index.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { deltasOf, withDeltas } from '../../src/proving/table-keys/key-chain.ts';
import { startChain } from '../support/chain.ts';
import { proverFor } from '../support/circuit-prover.ts';
import { zenetSteps } from '../support/zenet-steps.ts';
import { refused } from './scripted-chain.ts';

const referee = await compileReferee(fileURLToPath(new URL('../../games/zenet/rules.ts', import.meta.url)));
const [world, prover] = await Promise.all([startChain(), proverFor('zenet')]);
afterAll(world.stop);
for (const library of referee.libraries) await world.deploy(library);
const options = {
  referee: (await world.deploy(referee)).address,
  keys: prover.keys.map((key) => bytesToHex(key)),
};

function firstStep(channel, isWanted) {
  for (let seed = 0; seed < 20; seed++) {
    for (const step of zenetSteps(channel, seed)) if (isWanted(step)) return step;
  }
  throw new Error('No game has such a step.');
}

test.each([
  ['a hidden move', ({ prepared }) => prepared[0].input.input.kind === 'quiet'],
  ['a hit', ({ prepared }) => prepared[0].input.input.kind === 'hit'],
  ['a pass with hidden pieces', ({ prepared }) => prepared[0].claim.circuit === 'pass'],
  ['a throw', ({ roll }) => roll !== undefined],
])(
  '%s is forced through the adjudicator, which refuses the proofs that a peer refuses',
  async (_, isWanted) => {
    const game = await world.table({ ...options, fundingDeadline: 2 ** 32 });
    const channel = bytesToBigInt(game.id);
    const step = firstStep(channel, isWanted);
    const at = { epoch: 0, turn: 9, state: encode(zenet.position, step.before) };
    await game.ports[0].send(await game.dispute(at.state, at.turn));
    await world.at((await game.read()).dispute.refuteEnds);

    for (const own of step.prepared) {
      const { seat, claim, witness } = own;
      const input = encode(zenet.stepInput, own.input);
      const play = (proof) =>
        game.ports[seat].send({
          call: 'play',
          ...at,
          seat,
          input,
          proof,
          circuit: proof && Object.keys(zenet.circuits).indexOf(claim.circuit),
          last: own === step.prepared.at(-1),
        });
      const bound = bindClaim(claim, channel, seat);
      for (const foreign of witness
        ? [bindClaim(claim, channel, 1 - seat), bindClaim(claim, 1n, seat)]
        : []) {
        const proof = await prover.prove(foreign, witness);
        expect(await prover.verify(bound, proof)).toBe(false);
        await refused(play(proof), 'BadProof');
      }
      await play(witness && (await prover.prove(bound, witness)));
    }
    expect((await game.read()).steps).toMatchObject([{ turn: 9, after: encode(zenet.position, step.after) }]);
  },
);

test("at a table with its own keys, peer and adjudicator refuse a proof made with the build's, or another table's", async () => {
  async function tableKeys() {
    const chain = await prover.ceremony.contribute();
    const deltas = deltasOf(chain);
    const names = { deltas, keyHashes: keyHashesOf(options.keys, deltas) };
    return { keys: withDeltas(options.keys, deltas), prover: await prover.withKeys(names, chain) };
  }
  const [own, other] = await Promise.all([tableKeys(), tableKeys()]);
  const game = await world.table({ ...options, keys: own.keys, fundingDeadline: 2 ** 32 });
  const channel = bytesToBigInt(game.id);
  const step = firstStep(channel, ({ prepared }) => prepared[0].input.input.kind === 'quiet');
  const at = { epoch: 0, turn: 9, state: encode(zenet.position, step.before) };
  await game.ports[0].send(await game.dispute(at.state, at.turn));
  await world.at((await game.read()).dispute.refuteEnds);

  const [{ seat, claim, witness, input }] = step.prepared;
  const bound = bindClaim(claim, channel, seat);
  const circuit = Object.keys(zenet.circuits).indexOf(claim.circuit);
  const call = { call: 'play', ...at, seat, input: encode(zenet.stepInput, input), circuit, last: true };
  const play = (proof, keys) =>
    world.chain.port({ terms: game.terms, account: game.accounts[seat], keys }).send({ ...call, proof });
  for (const foreign of [{ prover, keys: options.keys }, other]) {
    const proof = await foreign.prover.prove(bound, witness);
    expect(await foreign.prover.verify(bound, proof)).toBe(true);
    expect(await own.prover.verify(bound, proof)).toBe(false);
    await refused(play(proof, own.keys), 'BadProof');
    await refused(play(proof, foreign.keys), 'WrongKey');
  }
  await play(await own.prover.prove(bound, witness), own.keys);
  expect((await game.read()).steps).toMatchObject([{ turn: 9, after: encode(zenet.position, step.after) }]);
});
