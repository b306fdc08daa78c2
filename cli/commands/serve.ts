import { type Command, Option } from 'commander';
import type { IceServer } from '../../channel/relay.ts';
import { loadSite } from '../build/site.ts';
import { builtInGames, findGame } from '../games/load-game.ts';
import { QUOTAS } from '../mail/quotas.ts';
import { parseStun, parseTurn } from '../server/ice-servers.ts';
import { createLog } from '../server/log.ts';
import { type RunningServer, startServer } from '../server/start-server.ts';
import { createOutput } from '../terminal/output.ts';
import { httpUrl, repeated, wholeNumber } from '../terminal/parse-option.ts';

interface ServeOptions {
  port: number;
  host?: string | true;
  data: string;
  mail?: string;
  mailSize: number;
  rpc?: string;
  stun?: IceServer[];
  turn?: IceServer[];
  game?: string[];
  reload: boolean;
  publicUrl?: string;
  trustProxy?: boolean;
  relay?: string[];
  relayOnly?: boolean;
  json?: boolean;
}

const MIB = 1024 * 1024;

export function define(command: Command): void {
  command
    .option('--port <number>', 'the port; 0 takes a free one', wholeNumber(0, 65535), 8080)
    .option('--host [address]', 'let other machines in, on all addresses or on this one')
    .option('--data <folder>', 'where the devnet and the mail are kept', '.countersign')
    .addOption(
      new Option('--mail <url>', 'keep mail in Valkey or Redis, as redis://HOST[:PORT]').env(
        'COUNTERSIGN_MAIL',
      ),
    )
    .option('--mail-size <MiB>', 'the quota for all mail', wholeNumber(1, 2 ** 24), QUOTAS.totalBytes / MIB)
    .option('--rpc <url>', 'use this chain in place of the devnet', httpUrl)
    .option('--stun <url>', 'a STUN server, as stun:HOST[:PORT]', repeated(parseStun))
    .option('--turn <url>', 'a TURN server, as turn:USER:PASSWORD@HOST[:PORT]', repeated(parseTurn))
    .option('--game <folder>', 'serve a game of your own in place of the built-in ones', repeated(String))
    .option('--no-reload', 'do not build a game of your own again when its sources change')
    .option('--public-url <url>', 'where players reach the server, if by a name or through a proxy', httpUrl)
    .option('--trust-proxy', "take each client's address from X-Forwarded-For")
    .option('--relay <url>', 'each relay that shares rooms behind one proxy', repeated(httpUrl))
    .addOption(
      new Option('--relay-only', 'run only the relay, as one shard of several').conflicts(['rpc', 'game']),
    )
    .action(serve);
}

async function serve(options: ServeOptions): Promise<void> {
  const output = createOutput(options);
  const log = createLog();
  const games = options.relayOnly ? [] : (options.game?.map(findGame) ?? builtInGames());
  const isFollowed = options.reload && games.some(({ builtIn }) => !builtIn);
  const follower =
    isFollowed && new (await import('../live-reload/follow-sources.ts')).SourceFollower(games, output.note);
  const site = options.relayOnly ? undefined : await loadSite(games, { report: output.note });
  const server = await startServer({
    ...options,
    site,
    iceServers: [...(options.stun ?? []), ...(options.turn ?? [])],
    relays: options.relay,
    mailQuotas: { totalBytes: options.mailSize * MIB },
    log,
  });
  if (follower && site) follower.follow(server, site);
  const signalled = new Promise<undefined>((resolve) => {
    // Not `once`: npm passes on the terminal's signal, and that second one must not cut the stop short.
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve(undefined));
  });
  const { url, rpc, networkUrls } = server;
  output.result({ url, rpc, networkUrls }, () => greeting(server, options));

  const failure = await Promise.race([signalled, server.devnet?.failure ?? signalled]);
  if (follower) follower.stop();
  await server.stop();
  if (failure) throw failure;
}

function greeting({ url, networkUrls, devnet }: RunningServer, options: ServeOptions): string {
  if (options.relayOnly) return `The relay is ready at ${url}`;
  const elsewhere = options.publicUrl ? [options.publicUrl] : networkUrls;
  const lines = [
    `Countersign is ready at ${url}`,
    ...elsewhere.map((other) => `From other machines:    ${other}`),
  ];
  if (!options.host && !options.publicUrl)
    lines.push('Only this machine can open it. Add --host to let others in.');
  if (devnet) lines.push(`Stakes are play money, on a devnet kept in ${options.data}.`);
  return lines.join('\n');
}
