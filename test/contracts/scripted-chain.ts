import { readFile } from 'node:fs/promises';
import { encodeAbiParameters, encodeFunctionData, hexToBytes, parseAbiParameters, toHex } from 'viem';
import { afterAll, expect } from 'vitest';
import { encodeCall } from '../../channel/chain/calldata.ts';
import { sendPlain } from '../../channel/chain/sender.ts';
import { packShares } from '../../channel/model/digests.ts';
import { compileSolidity } from '../../src/compiler/solc.ts';
import { secretOf, startChain, type TableOptions } from '../support/chain.ts';

const FAULTS = [
  'none',
  'inspect reverts',
  'inspect loops',
  'inspect is costly',
  'inspect writes',
  'step reverts',
  'step loops',
  'step is costly',
];
const MOODS = ['accepts', 'reverts', 'loops', 'is costly', 're-enters'];

export const [PASS, RESIGN, ABSTAIN, WIN] = [0, 1, 2, 3].map((kind) => Uint8Array.of(kind));

/** A state of `ScriptedReferee`. */
export function scripted({ awaited = 0b11, out = 0, shares = [0], fault = 'none', steps = 0 } = {}) {
  const values = [awaited, out, packShares(shares), FAULTS.indexOf(fault), steps].map(BigInt);
  return hexToBytes(
    encodeAbiParameters(parseAbiParameters(values.map(() => 'uint256').join() as string), values),
  );
}

/** Expects the adjudicator to refuse a call with this error. */
export const refused = (sending, reason) =>
  expect(sending).rejects.toMatchObject({ code: 'reverted', reason });

/** A chain with the scripted referee on it, for the length of a test file. */
export async function scriptedChain(args: string[] = []) {
  const source = await readFile(new URL('./ScriptedReferee.sol', import.meta.url), 'utf8');
  const { ScriptedReferee, ScriptedReceiver } = await compileSolidity({ source }, { viaIR: false });
  const world = await startChain(args);
  afterAll(world.stop);
  const referee = await world.deploy(ScriptedReferee);
  const table = (options: TableOptions = {}) => world.table({ referee: referee.address, ...options });
  let receivers = 0;

  return {
    ...world,
    referee,
    table,

    /** A table whose dispute over `state`, at turn 5, can no longer be refuted. */
    async forced(state = scripted(), options: TableOptions = {}) {
      const game = await table(options);
      await game.ports[0].send(await game.dispute(state, 5));
      const { refuteEnds, moveEnds, abandonAt } = (await game.read()).dispute;
      await world.at(refuteEnds);
      const here = async () => {
        const { epoch, dispute } = await game.read();
        return { epoch, turn: dispute.turn, state: dispute.state };
      };
      const play = async (seat, input, more = {}) =>
        game.ports[seat].send({ call: 'play', ...(await here()), seat, input, last: false, ...more });
      const advance = async () =>
        game.watchtower.send({
          call: 'advance',
          ...(await here()),
          inputs: (await game.read()).dispute.inputs,
        });
      const timeout = async () => game.watchtower.send({ call: 'timeout', ...(await here()) });
      return { ...game, refuteEnds, moveEnds, abandonAt, here, play, advance, timeout };
    },

    async receiver() {
      const address = secretOf(`receiver ${receivers++}`).slice(0, 42) as `0x${string}`;
      await world.anvil.call('anvil_setCode', address, ScriptedReceiver.deployedBytecode);
      const behave = (mood, call = '0x') => {
        const data = encodeFunctionData({
          ...ScriptedReceiver,
          functionName: 'behave',
          args: [MOODS.indexOf(mood), call],
        });
        return sendPlain(world.chain.sender(world.stranger), { to: address, data });
      };
      return { address, behave };
    },

    /** Sends a seat's call with no estimate and this much gas, as no honest client would. */
    sendWithGas(game, seat, call, gas, details = {}) {
      const draft = {
        to: game.terms.adjudicator,
        data: encodeCall(game.terms, seat, call, details),
        gas: BigInt(gas),
      };
      return world.chain.sender(game.accounts[seat]).send(async () => draft);
    },

    /** Tries calldata from a private key's account, and changes nothing. */
    attempt: (key, data, value = 0n, to = world.adjudicator.address) =>
      world.chain.sender(key).estimate({ to, data, value }),

    /** Runs `body`, and then puts the chain back as it was. */
    async undoing(body) {
      const snapshot = await world.anvil.call('evm_snapshot');
      await body();
      await world.anvil.call('evm_revert', snapshot);
    },

    mine: (blocks = 1) => world.anvil.call('anvil_mine', toHex(blocks)),
  };
}
