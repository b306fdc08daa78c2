import { join } from 'node:path';
import type { Command } from 'commander';
import { formatEther } from 'viem';
import { botName, DEVNET_ID, type Receipt, type Table } from '../../channel/index.ts';
import type { BotLevel } from '../../src/index.ts';
import { type BotSettings, botClient } from '../play/bot-client.ts';
import { parseStake } from '../play/options.ts';
import { describeReport, reportOf } from '../play/report.ts';
import { describeError, InputError } from '../terminal/errors.ts';
import { createOutput } from '../terminal/output.ts';
import { wholeNumber } from '../terminal/parse-option.ts';

interface JoinOptions extends BotSettings {
  bot: BotLevel;
  name?: string;
  seat?: number;
  maxStake?: bigint;
  wait: number;
  json?: boolean;
}

async function takeSeat(table: Table, given: JoinOptions): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    const problem = `Nobody has answered at this table for ${given.wait} seconds. It may be over, or the server has lost its invitation and its host is away.`;
    timer = setTimeout(reject, 1000 * given.wait, new InputError(problem));
  });
  const { phase, proposal, seats } = await Promise.race([
    table.until((state) => state.phase !== 'searching'),
    silence,
  ]);
  clearTimeout(timer);
  if (phase === 'stopped') throw table.state.error;
  if (phase !== 'invited' || !proposal) return;
  const limit = given.maxStake ?? (proposal.chainId === DEVNET_ID ? proposal.stake : 0n);
  if (proposal.stake > limit) {
    throw new InputError(
      `The table asks for a stake of ${formatEther(proposal.stake)} ETH. Allow it with --max-stake.`,
    );
  }
  const taken = seats.map(({ name }) => name);
  await table.accept(given.name ?? botName(given.bot, taken), { seat: given.seat, bot: given.bot });
}

async function joinTable(link: string, given: JoinOptions): Promise<void> {
  const output = createOutput(given);
  const { client, notationOf } = await botClient(link, given, output);
  try {
    const table = await client.open(link);
    const receipts: Receipt[] = [];
    let noted: string | undefined;
    const noteOnce = (trouble?: Error): void => {
      if (!trouble || trouble.message === noted) return;
      noted = trouble.message;
      output.note(describeError(trouble));
    };
    table.subscribe(({ phase, error }) => phase !== 'stopped' && error?.code !== 'funds' && noteOnce(error));
    await takeSeat(table, given);
    output.note('Seated. The game starts when every seat is taken.');
    const { error } = await table.until(
      (state) => state.phase === 'playing' || state.error?.code === 'funds',
    );
    if (table.state.phase !== 'playing') throw error;
    const startedAt = performance.now();
    const [session] = table.sessions;
    session.on('transaction', (receipt) => receipts.push(receipt));
    session.on('change', ({ failure, chainTrouble }) => noteOnce(failure ?? chainTrouble));
    const { standing } = await table.until(
      (state) => state.status === 'finished' && state.standing.stage === 'over',
    );
    const report = await reportOf(session, standing, receipts, startedAt);
    const notation = output.json ? undefined : await notationOf(session.record.terms);
    output.result(report, () => describeReport(report, session, standing, notation));
  } finally {
    await client.close();
  }
}

export function define(command: Command): void {
  command
    .argument('<link>', "a table's share link; quote it, since it has a #")
    .option('--bot <level>', "the bot's level, 1 to 3", wholeNumber(1, 3), 2)
    .option('--name <name>', 'the name that the other players see')
    .option('--seat <n>', 'the seat to take (default: the first open one)', wholeNumber(0, 3))
    .option('--game <folder>', 'a game of your own that the table plays')
    .option('--data <folder>', "where the bot's games and purse are kept", join('.countersign', 'bot'))
    .option(
      '--max-stake <eth>',
      'the most to stake (default: anything on a devnet, nothing elsewhere)',
      parseStake,
    )
    .option(
      '--patience <seconds>',
      'how long to wait for a move before claiming the game',
      wholeNumber(1, 30 * 86_400),
      600,
    )
    .option('--wait <seconds>', 'how long to wait for the host to answer', wholeNumber(1, 86_400), 30)
    .action(joinTable);
}
