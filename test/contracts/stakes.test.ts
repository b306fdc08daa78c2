import { secp256k1 } from '@noble/curves/secp256k1.js';
import fc from 'fast-check';
import {
  bytesToBigInt,
  bytesToHex,
  concatBytes,
  encodeFunctionData,
  hashTypedData,
  numberToBytes,
  zeroAddress,
} from 'viem';
import { describe, expect, test } from 'vitest';
import { ADJUDICATOR_ABI as abi } from '../../channel/chain/abi.ts';
import { encodeCall } from '../../channel/chain/calldata.ts';
import { sendPlain } from '../../channel/chain/sender.ts';
import { packTable, resultDigest } from '../../channel/model/digests.ts';
import { addressOf, isAccountSignature } from '../../channel/model/signing/account-signature.ts';
import { STAKE, secretOf } from '../support/chain.ts';
import { refused, scriptedChain } from './scripted-chain.ts';

const world = await scriptedChain();
const { chain, table, at, attempt, stranger } = world;
const held = () => chain.balance(world.adjudicator.address);
const FIRST_WINS = { epoch: 0, shares: [1, 0], stateHash: new Uint8Array(32).fill(7) };

test("the client's ABI is the contract's", () => {
  const shape = (item) => ({
    type: item.type,
    name: item.name ?? '',
    indexed: item.indexed ?? false,
    mutability: item.stateMutability,
    parts: [item.inputs, item.outputs, item.components].map((parts) => parts?.map(shape)),
  });
  const shapes = (items) => items.map((item) => JSON.stringify(shape(item))).sort();
  expect(shapes(abi)).toEqual(shapes(world.compiled.abi));
});

describe('deposit and refund', () => {
  test('a seat pays its exact stake, once', async () => {
    const { terms, ports, read } = await table({ funded: false });
    const deposit = (seat) => encodeCall(terms, -1, { call: 'deposit', seat });
    for (const value of [0n, STAKE - 1n, STAKE + 1n])
      await refused(attempt(stranger, deposit(0), value), 'WrongStake');
    await refused(attempt(stranger, deposit(2), STAKE), 'NoSuchSeat');
    await ports[1].send({ call: 'deposit', seat: 1 });
    await refused(attempt(stranger, deposit(1), STAKE), 'AlreadyPaid');
    expect((await read()).paid).toBe(0b10);
  });

  test('deposits close and refunds open at the second of the deadline', async () => {
    const { terms, ports, watchtower, read, gains } = await table({ seats: 3, funded: false });
    await ports[0].send({ call: 'deposit', seat: 0 });
    await at(terms.fundingDeadline - 1);
    await refused(watchtower.send({ call: 'refund', seat: 0 }), 'TooEarly');
    await ports[1].send({ call: 'deposit', seat: 1 });
    await at(terms.fundingDeadline);
    await refused(attempt(stranger, encodeCall(terms, -1, { call: 'deposit', seat: 2 }), STAKE), 'TooLate');
    await watchtower.send({ call: 'refund', seat: 0 });
    for (const seat of [0, 2]) await refused(watchtower.send({ call: 'refund', seat }), 'NothingToCollect');
    await ports[1].send({ call: 'refund', seat: 1 });
    expect(await gains()).toEqual([STAKE, STAKE, 0n]);
    expect((await read()).paid).toBe(0);
  });

  test('a funded channel refunds nothing, and an unfunded one neither settles nor disputes', async () => {
    const [funded, half] = [await table(), await table({ funded: false })];
    await half.ports[0].send({ call: 'deposit', seat: 0 });
    await refused(half.ports[0].send(half.settle(FIRST_WINS)), 'NotFunded');
    await refused(half.ports[0].send(await half.dispute(Uint8Array.of(1), 1)), 'NotFunded');
    await at(half.terms.fundingDeadline);
    await refused(funded.ports[0].send({ call: 'refund', seat: 0 }), 'AlreadyFunded');
  });

  test('a table of the wrong length is refused', async () => {
    for (const length of [0, 93, 134, 253]) {
      const data = encodeFunctionData({
        abi,
        functionName: 'refund',
        args: [bytesToHex(new Uint8Array(length)), 0],
      });
      await refused(attempt(stranger, data), 'MalformedTerms');
    }
  });
});

describe('settle', () => {
  test('pays the winner, and the id is never usable again', async () => {
    const game = await table();
    const { hash } = await game.ports[1].send(game.settle(FIRST_WINS, [0]));
    expect(await game.gains()).toEqual([2n * STAKE, 0n]);
    const closing = { kind: 'settled', shares: [1, 0], payouts: [2n * STAKE, 0n], transaction: hash };
    expect((await game.read()).closing).toEqual(closing);
    await refused(game.ports[0].send(game.settle(FIRST_WINS)), 'AlreadyClosed');
    await refused(game.ports[0].send(await game.dispute(Uint8Array.of(1), 1)), 'AlreadyClosed');
    await refused(
      attempt(stranger, encodeCall(game.terms, -1, { call: 'deposit', seat: 0 }), STAKE),
      'AlreadyPaid',
    );
  });

  test('records the winner of a game without stakes, once', async () => {
    const game = await table({ stake: 0n });
    await refused(attempt(stranger, encodeCall(game.terms, -1, { call: 'deposit', seat: 0 })), 'WrongStake');
    await game.watchtower.send(game.settle({ epoch: 0, shares: [0, 1] }));
    expect(await game.read()).toMatchObject({ paid: 0b11, closing: { shares: [0, 1], payouts: [0n, 0n] } });
    await refused(game.watchtower.send(game.settle(FIRST_WINS)), 'AlreadyClosed');
  });

  test("needs every seat's consent to that very Result", async () => {
    const game = await table();
    await refused(game.ports[0].send(game.settle(FIRST_WINS, [0])), 'NoConsent');
    await refused(game.watchtower.send(game.settle(FIRST_WINS, [1])), 'NoConsent');
    for (const change of [{ shares: [2, 0] }, { stateHash: undefined }]) {
      const call = { ...game.settle(FIRST_WINS), result: { ...FIRST_WINS, ...change } };
      await refused(game.ports[0].send(call), 'NoConsent');
    }
    await refused(game.ports[0].send(game.settle({ ...FIRST_WINS, epoch: 1 })), 'WrongEpoch');
    for (const shares of [
      [0, 0],
      [1, 0, 1],
    ]) {
      await refused(game.ports[0].send(game.settle({ epoch: 0, shares })), 'BadShares');
    }
  });

  test('a Leave consents only to a share of zero', async () => {
    const game = await table({ seats: 3 });
    const settle = (shares, leaves) =>
      game.ports[0].send({ ...game.settle({ epoch: 0, shares }, [1]), leaves });
    await refused(settle([1, 1, 1], game.leaves(2, 9)), 'NoConsent');
    await refused(settle([1, 1, 0], [undefined, undefined, game.leaves(1, 9)[1]]), 'NoConsent');
    await settle([1, 2, 0], game.leaves(2, 9));
    expect(await game.gains()).toEqual([STAKE, 2n * STAKE, 0n]);
  });

  test('a Result is an EIP-712 message', async () => {
    const { terms, id } = await table({ stake: 0n });
    const fields = { channel: 'bytes32', epoch: 'uint32', shares: 'uint128', stateHash: 'bytes32' };
    const expected = hashTypedData({
      domain: {
        name: 'Countersign',
        version: '1',
        chainId: terms.chainId,
        verifyingContract: terms.adjudicator,
      },
      types: { Result: Object.entries(fields).map(([name, type]) => ({ name, type })) },
      primaryType: 'Result',
      message: { channel: bytesToHex(id), epoch: 0, shares: 1n, stateHash: bytesToHex(FIRST_WINS.stateHash) },
    });
    expect(bytesToHex(resultDigest(terms, id, FIRST_WINS))).toBe(expected);
  });

  test('client and contract accept the same account signatures', async () => {
    const game = await table({ stake: 0n });
    const call = game.settle(FIRST_WINS);
    const good = call.signatures[1];
    const [r, s, v] = [good.subarray(0, 32), good.subarray(32, 64), good[64]];
    const order = secp256k1.Point.Fn.ORDER;
    const word = (value) => numberToBytes(value, { size: 32 });
    const candidates = [
      good,
      concatBytes([r, word(order - bytesToBigInt(s)), Uint8Array.of(55 - v)]),
      ...[55 - v, v - 27, v + 2].map((other) => concatBytes([r, s, Uint8Array.of(other)])),
      ...[0n, 5n, order].map((other) => concatBytes([word(other), s, Uint8Array.of(v)])),
      concatBytes([r, word(0n), Uint8Array.of(v)]),
      good.subarray(0, 64),
      concatBytes([good, Uint8Array.of(0)]),
    ];
    const digest = resultDigest(game.terms, game.id, FIRST_WINS);
    for (const signature of candidates) {
      const estimate = game.ports[0].estimate({ ...call, signatures: [undefined, signature] });
      expect(await estimate.then(Boolean, () => false)).toBe(signature === good);
      expect(isAccountSignature(game.terms.seats[1].account, digest, signature)).toBe(signature === good);
    }
  });

  test('a signature that recovers nobody does not speak for the zero account', async () => {
    const game = await table({ stake: 0n });
    const seats = [game.terms.seats[0], { ...game.terms.seats[1], account: zeroAddress }];
    const call = { ...game.settle(FIRST_WINS), signatures: [undefined, new Uint8Array(65)] };
    await refused(attempt(game.accounts[0], encodeCall({ ...game.terms, seats }, 0, call)), 'NoConsent');
  });

  test('exactly the pot goes out, as the client computes it, whatever the shares', async () => {
    const share = fc.oneof(fc.constantFrom(0, 1, 2 ** 32 - 1), fc.nat(9));
    const weights = fc.array(share, { minLength: 2, maxLength: 4 }).filter((shares) => shares.some(Boolean));
    const stakes = fc.constantFrom(1n, 7n, STAKE + 1n);
    const cases = [[[0, 1, 1], 1n], ...fc.sample(fc.tuple(weights, stakes), { seed: 1, numRuns: 8 })];
    for (const [shares, stake] of cases as [number[], bigint][]) {
      const before = await held();
      const game = await table({ seats: shares.length, stake });
      await game.ports[0].send(game.settle({ epoch: 0, shares }));
      expect(await game.gains()).toEqual((await game.read()).closing.payouts);
      expect(await held()).toBe(before);
      if (shares === cases[0][0]) expect(await game.gains()).toEqual([0n, 2n, 1n]);
    }
  });
});

describe('receivers', () => {
  const DRAW = { epoch: 0, shares: [1, 1] };

  test.each(['reverts', 'loops'])('one that %s blocks nobody, and collects later', async (mood) => {
    const receiver = await world.receiver();
    const game = await table({ payouts: [undefined, receiver.address] });
    await receiver.behave(mood);
    await game.ports[0].send(game.settle(DRAW));
    expect(await game.gains()).toEqual([STAKE, 0n]);
    expect((await game.read()).owed).toEqual([0n, STAKE]);
    await refused(game.watchtower.send({ call: 'withdraw', seat: 0 }), 'NothingToCollect');
    if (mood === 'reverts')
      await refused(game.watchtower.send({ call: 'withdraw', seat: 1 }), 'TransferFailed');
    await receiver.behave('accepts');
    await game.watchtower.send({ call: 'withdraw', seat: 1 });
    await refused(game.watchtower.send({ call: 'withdraw', seat: 1 }), 'NothingToCollect');
    expect(await game.gains()).toEqual([STAKE, STAKE]);
    expect((await game.read()).owed).toEqual([0n, 0n]);
  });

  test('only the seat can redirect what it is owed', async () => {
    const receiver = await world.receiver();
    const game = await table({ payouts: [receiver.address] });
    await receiver.behave('reverts');
    await game.ports[0].send(game.settle(DRAW));
    const to = addressOf(secretOf('elsewhere'));
    const data = encodeFunctionData({
      abi,
      functionName: 'withdraw',
      args: [bytesToHex(packTable(game.terms)), 0, to],
    });
    await refused(attempt(game.accounts[1], data), 'NotYourSeat');
    await sendPlain(chain.sender(game.accounts[0]), { to: game.terms.adjudicator, data });
    expect(await chain.balance(to)).toBe(STAKE);
  });

  // The receiver reverts if its call gets through, which would leave it owed.
  test.each(['settle', 'refund', 'withdraw'])('one that re-enters %s is paid once', async (kind) => {
    const receiver = await world.receiver();
    const game = await table({ payouts: [receiver.address], funded: kind !== 'refund' });
    const call = kind === 'settle' ? game.settle(DRAW) : ({ call: kind, seat: 0 } as never);
    if (kind === 'refund') {
      await game.ports[0].send({ call: 'deposit', seat: 0 });
      await at(game.terms.fundingDeadline);
    } else if (kind === 'withdraw') {
      await receiver.behave('reverts');
      await game.watchtower.send(game.settle(DRAW));
    }
    // Another channel's money is there to be taken.
    await table();
    await receiver.behave('re-enters', encodeCall(game.terms, -1, call));
    await game.watchtower.send(call);
    expect((await game.gains())[0]).toBe(STAKE);
    expect((await game.read()).owed).toEqual([0n, 0n]);
  });

  test('no gas limit makes a sound receiver look failed', async () => {
    const receiver = await world.receiver();
    const game = await table({ payouts: [receiver.address] });
    await receiver.behave('is costly');
    let gas = 50_000;
    while (!(await world.sendWithGas(game, 1, game.settle(FIRST_WINS), gas)).succeeded) gas += 5000;
    expect(gas).toBeGreaterThan(90_000);
    expect(await game.gains()).toEqual([2n * STAKE, 0n]);
  });

  test('one that turns hostile after the estimate does not make the transaction fail', async () => {
    const receiver = await world.receiver();
    const game = await table({ payouts: [receiver.address] });
    await world.anvil.call('evm_setAutomine', false);
    const settling = game.ports[1].send(game.settle(DRAW));
    await expect.poll(() => world.anvil.call('txpool_status')).toMatchObject({ pending: '0x1' });
    await world.anvil.call('anvil_setStorageAt', receiver.address, '0x0', `0x${'2'.padStart(64, '0')}`);
    await world.mine();
    await world.anvil.call('evm_setAutomine', true);
    expect((await settling).succeeded).toBe(true);
    expect((await game.read()).owed).toEqual([STAKE, 0n]);
  });
});
