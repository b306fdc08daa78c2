import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Switchboard } from '../../channel/network/switchboard.ts';
import { decodeMessage } from '../../channel/protocol/messages.ts';
import { Correspondence } from '../../channel/session/correspondence.ts';
import { DICE } from '../client/dice-game.ts';
import { NO_CONTRACTS } from '../client/platform.ts';
import { useRelay } from '../client/relay.ts';

const relay = useRelay();

test('a seat killed around each write never signs twice for a turn, and loses no secret', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-killed-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // One bundle starts in a fraction of the time that its sources take.
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true, external: ['sodium-native'] },
    build: {
      ssr: join(import.meta.dirname, 'doomed-seat.ts'),
      outDir: folder,
      rolldownOptions: { output: { entryFileNames: 'seat.mjs' } },
    },
  });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const received = vi.spyOn(Switchboard.prototype, 'receive');
  // A seat that comes back may answer its mail before it has met the host.
  const mailed = vi.spyOn(Correspondence.prototype, 'receive');
  const host = await relay
    .client(DICE)
    .host({ game: 'dice', options: { rounds: 12 }, seats: [1, 'open'], name: '' });
  const live = async (write: number, stage: string) => {
    const args = [
      join(folder, 'seat.mjs'),
      host.state.link,
      join(folder, 'games'),
      JSON.stringify(NO_CONTRACTS),
      `${write}`,
      stage,
    ];
    const [status, signal] = await once(
      spawn(process.execPath, args, { stdio: 'inherit', timeout: 30_000 }),
      'exit',
    );
    return signal ?? status;
  };
  for (const write of [1, 1, 2, 3]) {
    for (const stage of ['before', 'torn', 'stored', 'sent'])
      expect(await live(write, stage)).toBe('SIGKILL');
  }
  expect(await live(0, 'never')).toBe(0);
  const { ending, turn: turns } = await host.sessions[0].until(({ ending }) => Boolean(ending));
  expect(ending.kind).toBe('rules');

  const said = new Map();
  const direct = received.mock.calls.map(([bytes]) => bytes.subarray(1));
  for (const bytes of [...direct, ...mailed.mock.calls.flatMap(([, letter]) => letter)]) {
    const { type, seat, epoch, turn, signature } = decodeMessage(bytes);
    if (seat !== 1 || (type !== 'input' && type !== 'signature')) continue;
    const about = `${type} ${epoch} ${turn}`;
    said.set(about, new Set([...(said.get(about) ?? []), signature.join()]));
  }
  // An input and a signature for each turn, and a signature on the opening.
  expect([turns, said.size]).toEqual([25, 51]);
  expect([...said].filter(([, signatures]) => signatures.size > 1)).toEqual([]);
});
