import { zeroAddress } from 'viem';
import type { BotLevel } from '../../../src/index.ts';
import type { AccountPort } from '../../chain/account-port.ts';
import { ChainError } from '../../model/chain-error.ts';
import { ClientError } from '../../model/client-error.ts';
import { verifyingKeysFor } from '../../model/edition.ts';
import { cleanName } from '../../model/names.ts';
import type { Purse } from '../../model/purse.ts';
import type { ChainAccess } from '../../model/server-config.ts';
import { createIdentity, type Identity, publicIdentity } from '../../model/signing/identity.ts';
import {
  followsSeat,
  type HeldSeat,
  type StartedRecord,
  type TableRecord,
} from '../../model/table-record.ts';
import type { Ledger, Platform, Venue } from '../platform.ts';
import { ledgerFor } from './ledger.ts';

const RESERVES_FOR_AN_IMPORT = 4n;

export async function ownPurse(platform: Platform, access: ChainAccess): Promise<Purse> {
  if (!platform.purse) throw new ClientError('usage', 'This game has a chain. Give the client a `purse`.');
  return platform.purse(access);
}

/** Asks for the purse only when it must pay, so that a game goes on while a wallet is locked. */
function purseFor(platform: Platform, { access, chain }: Ledger, record: TableRecord, held: HeldSeat): Purse {
  let spent = 0n;
  return {
    address: held.entry.payout,
    balance: async () => (await ownPurse(platform, access)).balance(),
    async send(to, wei, isDue) {
      // Whoever wrote an imported file knows its account's key, so that account gets gas and never a stake.
      if (record.moves && spent + wei > RESERVES_FOR_AN_IMPORT * (await chain.reserve())) {
        throw new ChainError(
          'funds',
          `An imported seat is paid only gas. Send ether to ${to} if it needs more.`,
        );
      }
      await (await ownPurse(platform, access)).send(to, wei, isDue);
      spent += wei;
    },
  };
}

/** The chain as each held seat's account reaches it. Empty for a game with no chain. */
export function accountsOf(platform: Platform, venue: Venue, record: StartedRecord): AccountPort[] {
  const { terms } = record.start;
  const ledger = ledgerFor(venue, terms);
  if (!ledger) return [];
  const keys = verifyingKeysFor(platform.manifest, terms);
  return record.held.map((held) =>
    ledger.chain.port({
      terms,
      keys,
      account: held.identity.account,
      purse: purseFor(platform, ledger, record, held),
    }),
  );
}

export async function emptyAccounts(
  platform: Platform,
  venue: Venue,
  record: StartedRecord,
  accounts = accountsOf(platform, venue, record),
): Promise<void> {
  const { ledger } = venue;
  const sweeps = accounts.map(async (account, index) => {
    const held = record.held[index];
    const purse = ledger && followsSeat(held) ? await ownPurse(platform, ledger.access) : undefined;
    await account.empty(purse?.address ?? held.entry.payout);
  });
  await Promise.all(sweeps);
}

interface Player {
  readonly name: string;
  readonly bot?: BotLevel;
  readonly identity?: Identity;
}

/** `ledger` is left out for a game with no chain. */
export async function newHeldSeat(
  platform: Platform,
  ledger: Ledger | undefined,
  player: Player,
): Promise<HeldSeat> {
  const { name, bot, identity = createIdentity() } = player;
  if (bot && !platform.chooseForBot)
    throw new ClientError('usage', 'This client has no bots. Give it `chooseForBot`.');
  const purse = ledger && (await ownPurse(platform, ledger.access));
  const { key, account } = await publicIdentity(platform.ed25519, identity);
  const payout = purse?.followsSeat ? account : (purse?.address ?? zeroAddress);
  return { identity, bot, entry: { name: cleanName(name), key, account, payout } };
}
