import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Hex } from 'viem';
import { generatePrivateKey } from 'viem/accounts';
import {
  burnerPurse,
  type Client,
  connectChain,
  createClient,
  earlierEdition,
  type Platform,
  parseLink,
  serverOfLink,
  type Terms,
} from '../../channel/index.ts';
import { fileStore, NodeWebSocket, nodeEd25519 } from '../../channel/node.ts';
import type { Notation } from '../../src/index.ts';
import { loadSite } from '../build/site.ts';
import { findEdition } from '../editions/load-edition.ts';
import { builtInNames, findGame, type GameFolder } from '../games/load-game.ts';
import { loadBot, loadGameProver, loadKit, loadNotation } from '../games/load-kit.ts';
import { errorCode, InputError } from '../terminal/errors.ts';
import type { Output } from '../terminal/output.ts';

export interface BotSettings {
  /** The folder of a game that is not built in. */
  readonly game?: string;
  readonly data: string;
  /** Seconds that the bot waits for a move before it claims the game. */
  readonly patience: number;
}

export interface BotClient {
  readonly client: Client;
  /** The notation of the edition that a game is played under. */
  notationOf(terms: Terms): Promise<Notation>;
}

/** The bot's purse, made at its first use. */
function purseKey(data: string): Hex {
  const file = join(data, 'purse.key');
  mkdirSync(data, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(file, generatePrivateKey(), { flag: 'wx', mode: 0o600, flush: true });
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
  return readFileSync(file, 'utf8').trim() as Hex;
}

/** A client for the server of this link, which plays by a game's bot and keeps its games in a folder. */
export async function botClient(link: string, given: BotSettings, output: Output): Promise<BotClient> {
  const server = await serverOfLink(parseLink(link), undefined);
  const own = given.game === undefined ? undefined : findGame(given.game);
  const ownName = own && (await loadKit(own)).game.name;
  // A host names the game, so the name must never be taken for a folder.
  const folderOf = (name: string): GameFolder => {
    if (own && name === ownName) return own;
    if (builtInNames().includes(name)) return findGame(name);
    throw new InputError(`This build has no game "${name}". Give its folder with --game.`);
  };
  const { manifest } = await loadSite(own ? [own] : builtInNames().map(findGame), {
    pages: false,
    report: output.note,
  });
  const platform: Platform = {
    server,
    manifest,
    store: fileStore(join(given.data, 'games')),
    ed25519: nodeEd25519,
    WebSocket: NodeWebSocket,
    botPatience: given.patience,
    purse: ({ id, rpc, faucet, headers }) =>
      burnerPurse({
        chain: connectChain({ rpcUrl: rpc, headers, chainId: id }),
        privateKey: purseKey(given.data),
        faucetUrl: faucet,
        headers,
      }),
    loadKit: async (name) => loadKit(folderOf(name)),
    loadProver: async (name) =>
      loadGameProver(folderOf(name), (await loadKit(folderOf(name))).game, output.note),
    chooseForBot: async (name, known, level) =>
      (await loadBot(folderOf(name))).choose(known, level, Math.random),
  };
  function notationOf(terms: Terms): Promise<Notation> {
    const [folder, earlier] = [folderOf(terms.game), earlierEdition(manifest, terms)];
    return loadNotation(earlier ? findEdition([folder], earlier) : folder);
  }
  return { client: createClient(platform), notationOf };
}
