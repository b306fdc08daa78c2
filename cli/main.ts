#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { PACKAGE_VERSION } from './files/package-paths.ts';
import { describeError, errorCode, UsageError } from './terminal/errors.ts';

/** A command's module adds its own arguments, options and action. */
type CommandModule = { define(command: Command): void };

/** Only the chosen command is imported, so that none pays for another's libraries. */
const COMMANDS: [name: string, summary: string, load: () => Promise<CommandModule>][] = [
  ['serve', 'Serve the pages, the relay and a devnet', () => import('./commands/serve.ts')],
  ['play', 'Let bots play a game through real channels', () => import('./commands/play.ts')],
  ['join', 'Seat a bot at a table that was opened in a browser', () => import('./commands/join.ts')],
  ['verify', "Check a transcript's signatures, steps and proofs", () => import('./commands/verify.ts')],
  ['watch', 'Refute stale states for exported games', () => import('./commands/watch.ts')],
  ['replay', 'Run recorded games by the rules alone', () => import('./commands/replay.ts')],
  ['new', 'Start a game of your own', () => import('./commands/new.ts')],
  ['test', "Look for faults in a game's rules with random games", () => import('./commands/test.ts')],
  ['build', "Compile a game's referee and circuits", () => import('./commands/build.ts')],
  [
    'release',
    "Keep a game's edition, so that no change strands its games",
    () => import('./commands/release.ts'),
  ],
  ['ceremony', "Make, add to or verify a game's proving keys", () => import('./commands/ceremony.ts')],
];

async function run(args: string[]): Promise<void> {
  const program = new Command('countersign')
    .description('Peer-to-peer games: co-signed moves, proven secrets, and a chain that enforces the rules.')
    .version(PACKAGE_VERSION)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  const chosen = args[0] === 'help' ? args[1] : args[0];
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name !== chosen) continue;
    (await load()).define(command);
    command.option('--json', 'print only JSON, one object a line');
  }
  await program.parseAsync(args, { from: 'user' });
}

/** Prints the error as one line, and returns the exit status. */
function report(error: unknown, args: string[]): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    if (error.code === 'commander.help') return 2;
    const cause = describeError(error).replace(/^error: |\.$/g, '');
    const command = COMMANDS.some(([name]) => name === args[0]) ? `countersign ${args[0]}` : 'countersign';
    console.error(`countersign: ${cause}. See "${command} --help".`);
    return 2;
  }
  console.error(process.env.COUNTERSIGN_DEBUG ? error : `countersign: ${describeError(error)}`);
  return error instanceof UsageError ? 2 : 1;
}

const args = process.argv.slice(2);
// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : report(error, args)));
process.on('uncaughtException', (error) => process.exit(report(error, args)));
try {
  await run(args);
} catch (error) {
  process.exitCode = report(error, args);
}
// The prover's worker threads would keep Node alive, so leave once the output is flushed.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
