import { bytesToHex, type Hex, hexToBytes, keccak256, parseEther, toHex } from 'viem';
import { connectChain } from '../../channel/chain/connect.ts';
import { type Deployable, deployIfMissing } from '../../channel/chain/deploy.ts';
import type { Call, Evidence } from '../../channel/model/chain-port.ts';
import {
  channelId,
  leaveDigest,
  resultDigest,
  resumeDigest,
  stateDigest,
} from '../../channel/model/digests.ts';
import { DEVNET_ID } from '../../channel/model/limits.ts';
import { addressOf, signWithAccount } from '../../channel/model/signing/account-signature.ts';
import { portableEd25519 } from '../../channel/model/signing/ed25519.ts';
import type { Result } from '../../channel/model/statements.ts';
import type { Terms } from '../../channel/model/terms.ts';
import { compileAdjudicator } from '../../cli/build/compile-adjudicator.ts';
import { startAnvil } from '../../cli/devnet/anvil.ts';

export interface TableOptions extends Partial<Omit<Terms, 'seats'>> {
  seats?: number;
  /** Payout addresses by seat. The others are existing accounts that send nothing. */
  payouts?: (Hex | undefined)[];
  /** Verifying keys. */
  keys?: Hex[];
  /** False leaves the stakes unpaid. */
  funded?: boolean;
}

export const STAKE = parseEther('1');
export const secretOf = (name: string): Hex => keccak256(toHex(name));

/** A fresh anvil with the adjudicator on it. Its keys are seeded, so that gas is the same on every run. */
export async function startChain(args: string[] = []) {
  const [compiled, anvil] = await Promise.all([compileAdjudicator(), startAnvil({ args })]);
  const chain = connectChain({ rpcUrl: anvil.url });
  const setBalance = (address: Hex, wei: bigint) => anvil.call('anvil_setBalance', address, toHex(wei));
  /** A private key whose account holds 100 ether. */
  const richKey = (name: string) =>
    setBalance(addressOf(secretOf(name)), 100n * STAKE).then(() => secretOf(name));
  const deployer = chain.deployer(await richKey('deployer'));
  const deploy = (contract: Deployable) => deployIfMissing(deployer, contract);
  const adjudicator = await deploy(compiled);
  const stranger = await richKey('stranger');
  let tables = 0;

  async function table({
    seats: count = 2,
    payouts = [],
    keys = [],
    funded = true,
    ...overrides
  }: TableOptions = {}) {
    const name = `table ${tables++}`;
    const numbers = Array.from({ length: count }, (_, seat) => seat);
    const accounts = await Promise.all(numbers.map((seat) => richKey(`${name} account ${seat}`)));
    const purses = await Promise.all(numbers.map((seat) => richKey(`${name} purse ${seat}`)));
    const signers = await Promise.all(
      numbers.map((seat) => portableEd25519.signer(hexToBytes(secretOf(`${name} key ${seat}`)))),
    );
    const terms: Terms = {
      version: 1,
      game: 'test',
      options: {},
      chainId: DEVNET_ID,
      adjudicator: adjudicator.address,
      referee: addressOf(secretOf('no referee')),
      keyHashes: keys.map((key) => keccak256(key)),
      nonce: secretOf(name),
      fundingDeadline: (await chain.now()) + 600,
      refuteWindow: 300,
      moveWindow: 200,
      stake: STAKE,
      ...overrides,
      seats: numbers.map((seat) => ({
        name: `Seat ${seat}`,
        key: bytesToHex(signers[seat].publicKey),
        account: addressOf(accounts[seat]),
        payout: payouts[seat] ?? addressOf(purses[seat]),
      })),
    };
    const id = channelId(terms);
    const ports = accounts.map((account) => chain.port({ terms, account, keys }));
    const watchtower = chain.port({ terms, account: stranger, keys });
    const signedBy = (digest: Uint8Array, seats: number[]) =>
      accounts.map((account, seat) => (seats.includes(seat) ? signWithAccount(account, digest) : undefined));
    const balances = () => Promise.all(terms.seats.map(({ payout }) => chain.balance(payout)));
    const before = await balances();
    if (funded && terms.stake > 0n)
      for (const seat of numbers) await ports[seat].send({ call: 'deposit', seat });

    return {
      terms,
      id,
      accounts,
      purses,
      ports,
      watchtower,
      read: watchtower.read,
      /** What each payout address has gained. */
      gains: async () => (await balances()).map((balance, seat) => balance - before[seat]),
      async dispute(state: Uint8Array, turn: number, { epoch = 0, by = numbers } = {}) {
        const digest = stateDigest(id, epoch, turn, keccak256(state, 'bytes'));
        const signatures = await Promise.all(
          signers.map((signer, seat) => (by.includes(seat) ? signer.sign(digest) : undefined)),
        );
        return { call: 'dispute', epoch, turn, state, signatures, leaves: [] } as {
          call: 'dispute';
        } & Evidence;
      },
      settle(result: Result, by = numbers): Extract<Call, { call: 'settle' }> {
        return {
          call: 'settle',
          result,
          signatures: signedBy(resultDigest(terms, id, result), by),
          leaves: [],
        };
      },
      resume(
        at: Pick<Evidence, 'epoch' | 'turn' | 'state'>,
        by = numbers,
      ): Extract<Call, { call: 'resume' }> {
        const digest = resumeDigest(terms, id, { ...at, stateHash: keccak256(at.state, 'bytes') });
        return { ...at, call: 'resume', signatures: signedBy(digest, by) };
      },
      /** Leaves by seat, with only this one's. */
      leaves(seat: number, turn: number) {
        const signatures = signedBy(leaveDigest(terms, id, seat, turn), [seat]);
        return signatures.map((signature) => signature && { seat, turn, signature });
      },
    };
  }

  return {
    anvil,
    chain,
    compiled,
    adjudicator,
    stranger,
    deploy,
    richKey,
    setBalance,
    table,
    /** The next call sees exactly this second. */
    at: (time: number) => anvil.call('evm_setNextBlockTimestamp', time),
    stop: anvil.stop,
  };
}
