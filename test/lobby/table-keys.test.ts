// The exchange of keys in a table's pure life, with made-up contributions. The mathematics has its own tests.
import { randomBytes } from '@noble/hashes/utils.js';
import { bytesToHex } from 'viem';
import { expect, test } from 'vitest';
import { describeStanding } from '../../channel/index.ts';
import { keyHashesOf } from '../../channel/model/edition.ts';
import { WINDOWS } from '../../channel/model/proposal.ts';
import { createIdentity, publicIdentity } from '../../channel/model/signing/identity.ts';
import { nodeEd25519 } from '../../channel/node.ts';
import { contractsOf } from '../../channel/table/life/checks.ts';
import { keysMessage } from '../../channel/table/life/keys.ts';
import { keysMail } from '../../channel/table/life/keys-mail.ts';
import { standingOf } from '../../channel/table/life/standing.ts';
import { openLife, transition } from '../../channel/table/life/transition.ts';
import { checkStart, draftStart } from '../../channel/table/runner/terms-work.ts';
import { seededRandom } from '../../src/index.ts';
import { deltasOf, LINK } from '../../src/proving/table-keys/key-chain.ts';
import { NO_CONTRACTS } from '../client/platform.ts';

const edition = { referee: NO_CONTRACTS.adjudicator, libraries: [], keys: [bytesToHex(randomBytes(576))] };
const platform = { ed25519: nodeEd25519, manifest: { ...NO_CONTRACTS, games: { fog: edition } } };
const venue = { ledger: { chain: { now: async () => 1000, checkDeployment: async () => {} } } };
const ENTRIES = await Promise.all(
  ['Ann', 'Ben', 'Cleo', 'Dev'].map(async (name) => {
    const { key, account } = await publicIdentity(nodeEd25519, createIdentity());
    return { name, key, account, payout: account };
  }),
);
const meeting = { secret: randomBytes(16), salt: randomBytes(16), hostKey: ENTRIES[0].key, pasted: false };

const added = (before?) => ({
  contributions: [...(before?.contributions ?? []), randomBytes(LINK.bytes)],
  queries: randomBytes(32),
});

class Client {
  jobs = [];
  inbox = [];
  made = [];

  constructor(table, record) {
    Object.assign(this, {
      table,
      record,
      key: record.held[0].entry.key,
      life: openLife({ record }, 0, true),
    });
  }

  get words() {
    return describeStanding(standingOf(this.life), { now: 0 }).headline;
  }

  take(event) {
    const { life, effects } = transition(this.life, event, 0);
    this.life = life;
    for (const effect of effects) {
      if (effect.type === 'store') this.record = effect.record;
      if (effect.type === 'begin' && effect.job !== 'load') this.jobs.push(effect);
      if (effect.type === 'tell')
        this.table.find(({ key }) => key === effect.to)?.hear(effect.message, this.key);
    }
  }

  hear(message, from) {
    this.inbox.push({ type: 'message', message, from });
  }

  /** All that was on its way here, and all that was not stored, is lost. */
  reload() {
    Object.assign(this, { jobs: [], inbox: [], life: openLife({ record: this.record }, 0, true) });
    const others = this.table.filter((other) => other !== this);
    for (const other of others) {
      other.meet(this.key);
      this.meet(other.key);
    }
  }

  meet(arrived) {
    const peers = this.table.map(({ key }) => key).filter((key) => key !== this.key);
    this.take({ type: 'peers', peers, isConnected: true, arrived });
  }

  async work() {
    const job = this.jobs.shift();
    const done = { type: 'done', job: job.job, offer: job.offer };
    if (job.job === 'draft') done.start = await draftStart(platform, venue, job.record);
    if (job.job === 'check') {
      const error = await checkStart(platform, venue, job).catch((thrown) => thrown);
      if (error) return this.take({ type: 'failed', job: 'check', error });
    }
    done.result = job.adds ? added(job.offer?.chain) : job.offer?.chain;
    if (job.adds) this.made.push(done.result.contributions.at(-1));
    this.take(done);
  }

  get steps() {
    return [
      this.inbox.length > 0 && (() => this.take(this.inbox.shift())),
      this.jobs.length > 0 && (() => this.work()),
    ].filter(Boolean);
  }
}

function tableOf(count, { pace = 'live', manualStart = false } = {}) {
  const terms = { version: 1, game: 'fog', options: {}, chainId: 1, stake: 1n, ...WINDOWS[pace] };
  const proposal = { ...terms, ...contractsOf(platform.manifest, 'fog') };
  const entries = ENTRIES.slice(0, count);
  const lobby = {
    seats: entries.map((entry, seat) => (seat ? undefined : { kind: 'host', entry })),
    removed: [],
    manualStart,
  };
  const seats = entries.map(({ name }, seat) => ({ kind: seat ? 'guest' : 'host', name, online: true }));
  const table = [];
  for (const [seat, entry] of entries.entries())
    table.push(
      new Client(table, {
        version: 1,
        proposal,
        meeting,
        held: [{ entry }],
        ...(seat ? { guest: { seats, seat } } : { lobby }),
      }),
    );
  for (const client of table) client.reload();
  return table;
}

async function settle(clients) {
  for (let step = true; step; ) {
    [step] = clients.flatMap(({ steps }) => steps);
    await step?.();
  }
}

function expectStartedWithAll(table) {
  const [{ record: host }] = table;
  for (const { record, made } of table) {
    expect(record.start?.terms).toEqual(host.start.terms);
    expect(record.keys).toEqual(host.keys);
    expect(record.keys.contributions.filter((contribution) => made.includes(contribution))).toHaveLength(1);
  }
  expect(host.start.terms.keyHashes).toEqual(keyHashesOf(edition.keys, deltasOf(host.keys)));
}

test.each([2, 3, 4])('%i clients at a live table each contribute once, in turn', async (count) => {
  const table = tableOf(count);
  await settle(table);
  expectStartedWithAll(table);
  expect(table.map(({ made }) => made.length)).toEqual(table.map(() => 1));
});

test('in any order, through reloads and with mail that is late, the terms name a chain with a part of each', async () => {
  let overtaken = 0;
  for (let seed = 0; seed < 60; seed++) {
    const random = seededRandom(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const table = tableOf(2 + (seed % 3), { pace: 'correspondence' });
    const [host, ...guests] = table;
    const mailed = [];
    for (let step = 0; step < 150; step++) {
      const { chain } = keysMail(host.life, () => true) ?? {};
      if (chain && chain !== mailed.at(-1)) mailed.push(chain);
      const roll = random();
      if (roll < 0.03) pick(table).reload();
      else if (roll < 0.15 && chain) pick(guests).hear(keysMessage(pick(mailed)), host.key);
      else await pick(table.flatMap(({ steps }) => steps))?.();
    }
    await settle(table);
    expectStartedWithAll(table);
    overtaken += guests.filter(({ made }) => made.length > 1).length;
  }
  expect(overtaken).toBeGreaterThan(10);
});

test('the table says whom its keys wait for, and has no terms until then', async () => {
  const [ann, ben, cleo] = tableOf(3);
  expect(ann.words).toBe('Adding your part to the table’s keys');
  for (const guest of [ben, cleo]) while (guest.inbox.length > 0) guest.take(guest.inbox.shift());
  await settle([ann]);
  await settle([ann, ben]);
  expect([ann.words, ben.words]).toEqual(Array(2).fill('Waiting for Cleo to add to the keys'));
  expect(ann.record.start).toBeUndefined();
});

test('a chain starts again when a contributor loses its seat', async () => {
  const table = tableOf(3, { manualStart: true });
  await settle(table);
  table[0].take({ type: 'free', seat: 1 });
  await settle(table);
  expect(table[0].record.keys.contributions).toEqual([table[0].made[1], table[2].made[1]]);
});

test("an offer that leaves out the host's contribution costs its seat, and a stranger's is not looked at", async () => {
  const [ann, ben] = tableOf(2);
  ben.take(ben.inbox.shift());
  await settle([ann]);
  ann.hear(keysMessage(added(ann.record.keys)), ENTRIES[3].key);
  ann.hear(keysMessage(added(added())), ben.key);
  ann.hear(keysMessage(added()), ben.key);
  await settle([ann]);
  expect([ann.record.keys.contributions, ann.record.lobby.seats[1]]).toEqual([ann.made, undefined]);
  expect(standingOf(ann.life).trouble).toContain('Ben sent keys that do not follow from every earlier');
});

/** A guest that has contributed, and the terms that its host would send for a chain. */
async function guestOfHostileHost() {
  const table = tableOf(2, { manualStart: true });
  await settle(table);
  const [ann, ben] = table;
  async function send(keys, change = {}) {
    const start = await draftStart(platform, venue, { ...ann.record, keys });
    ben.hear({ type: 'start', ...start, terms: { ...start.terms, ...change } }, ann.key);
    await settle([ben]);
  }
  return { ann, ben, send };
}

test.each([
  ["the build's keys", () => [undefined], 'keys that you have not added to'],
  [
    "the table's deltas, and the build's hashes",
    (keys) => [keys, { keyHashes: keyHashesOf(edition.keys) }],
    'other verifying keys',
  ],
])('a guest refuses terms with %s', async (_, lie, cause) => {
  const { ann, ben, send } = await guestOfHostileHost();
  await send(...lie(ann.record.keys));
  expect([ben.record.start, ben.record.calledOff.message]).toEqual([
    undefined,
    expect.stringContaining(cause),
  ]);
});

test('terms wait for the chain that they name, which is refused if it leaves the guest out', async () => {
  const { ann, ben, send } = await guestOfHostileHost();
  const forged = added(added());
  await send(forged);
  expect([ben.record.start, ben.words]).toEqual([undefined, 'Waiting for the table’s keys']);
  ben.hear(keysMessage(forged), ann.key);
  await settle([ben]);
  expect([ben.record.start, ben.record.calledOff.message]).toEqual([
    undefined,
    'Ann sent keys that leave out your contribution. Nothing was signed or paid.',
  ]);
});
