import { expect } from 'vitest';
import { connectChain } from '../../channel/chain/connect.ts';
import { splitPot } from '../../channel/model/payouts.ts';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
import { attestTranscript } from '../../channel/transcript/attest.ts';
import { readTranscript, writeTranscript } from '../../channel/transcript/format.ts';
import { playedSteps } from '../../channel/transcript/history.ts';
import { LogVerifier } from '../../channel/transcript/verifier.ts';
import { findGame } from '../../cli/games/load-game.ts';
import { loadBot, loadGameProver, loadKit } from '../../cli/games/load-kit.ts';
import { playBotGame } from '../../cli/play/bot-game.ts';
import { devnetTable } from '../../cli/play/devnet-table.ts';
import { parseFault } from '../../cli/play/options.ts';
import { seededRandom, sharesOf } from '../../src/index.ts';
import { startServer } from './server.ts';

const STAKE = 10n ** 18n;

/** Plays what `countersign play --fault` plays, many games on one devnet. */
export async function faultGames(name) {
  const folder = findGame(name);
  const [server, kit, bot] = await Promise.all([
    startServer({ games: [name], pages: false }),
    loadKit(folder),
    loadBot(folder),
  ]);
  const prover = await loadGameProver(folder, kit.game);
  const chain = connectChain({ rpcUrl: server.rpc });

  /** Holds each game to the rules' payout, the chain's balances and its own transcript. */
  async function play(faults, { seats = 2, options = {}, level = 1, ...plan } = {}) {
    const devnet = await devnetTable({ ...server, chainId: await chain.id() }, name, seats, STAKE);
    const random = seededRandom(1);
    const choose = (known) => bot.choose(known, level, random);
    const { witness, receipts, unused } = await playBotGame({
      kit,
      seats,
      options,
      prover,
      choose,
      devnet,
      faults: faults.map(parseFault),
      ...plan,
    });
    expect(unused).toEqual([]);
    const { terms } = witness.record;
    const gains = await Promise.all(
      terms.seats.map(async ({ payout }) => (await chain.balance(payout)) - 1n),
    );
    expect(gains.reduce((sum, gain) => sum + gain)).toBe(STAKE * BigInt(seats));
    expect(gains).toEqual(splitPot(STAKE, sharesOf(kit.game, witness.view.position)));

    const transcript = readTranscript(writeTranscript({ terms, entries: await witness.log() }));
    const verifier = await LogVerifier.create({
      game: kit.game,
      terms,
      ed25519: nodeEd25519,
      proofs: prover,
    });
    await verifier.add(transcript.entries);
    await attestTranscript(chain, transcript);
    expect(verifier.shares).toEqual(witness.view.closing.shares);
    const steps = playedSteps(kit.game, transcript.entries);
    const forfeited = steps.reduce((seats, { played }) => seats | played.forfeited, 0);
    return {
      view: witness.view,
      calls: receipts.map(({ call }) => call),
      gains,
      steps,
      forfeited,
      transcript,
    };
  }
  return { play, chain, server, kit, bot, stop: server.stop };
}
