import { manifest } from 'virtual:countersign/manifest';
import Peer from 'simple-peer/simplepeer.min.js';
import type { Client, Edition, LoadedEdition, Server } from '../../channel/index.ts';
import {
  accessOf,
  alarmOf,
  type ChainAccess,
  createClient,
  findServer,
  mustStay,
  openBrowserStore,
  waitsForPlayer,
  webEd25519,
} from '../../channel/index.ts';
import type { BotLevel, Knowledge } from '../../src/index.ts';
import { prefer, prefersReducedMotion } from '../app/preferences.ts';
import { chosenPurse } from '../wallet/purse.ts';
import type { Bots } from './bot-worker.ts';
import { loadKit, loadNewestKit } from './catalogue.ts';
import { downloading } from './download.ts';
import { loadProver } from './load-prover.ts';
import { alarms, isAtRisk, runningGames, waitingGames } from './running-games.ts';
import { startBots } from './start-bots.ts';

/** A bot that answers at once makes its move hard to follow. */
const LEAST_THINKING_MS = 650;
const MOST_RUNNING_GAMES = 200;

let server: Promise<Server | undefined> | undefined;
let found: Server | undefined;
let client: Promise<Client> | undefined;
let bots: Bots | undefined;

/** The server that this page came from; undefined offline, and on a host that only serves files. */
export function pageServer(): Promise<Server | undefined> {
  server ??= findServer(new URL('.', location.href).href).then((answer) => {
    found = answer;
    // It may only have been slow or down, so the next caller looks again.
    if (!answer) server = undefined;
    return answer;
  });
  return server;
}

export async function pageChain(): Promise<ChainAccess | undefined> {
  const own = await pageServer();
  return own && accessOf(own);
}

export function pageClient(): Promise<Client> {
  client ??= startClient().catch((error) => {
    client = undefined;
    throw error;
  });
  return client;
}

async function chooseForBot(game: string, known: Knowledge, level: BotLevel): Promise<unknown> {
  bots ??= startBots();
  const pause = new Promise((resolve) => setTimeout(resolve, prefersReducedMotion() ? 0 : LEAST_THINKING_MS));
  const [choice] = await Promise.all([bots.choose(game, level, known), pause]);
  return choice;
}

async function loadEdition({ id }: Edition): Promise<LoadedEdition> {
  return {
    kit: await downloading(loadKit(id)),
    loadProver: () => loadProver(id),
    choose: (known, level) => chooseForBot(id, known, level),
  };
}

async function startClient(): Promise<Client> {
  const [store, ed25519] = await Promise.all([openBrowserStore(), webEd25519(), pageServer()]);
  const started = createClient({
    store,
    ed25519,
    manifest: { ...manifest, loadEdition },
    get server() {
      void pageServer();
      return found;
    },
    WebSocket,
    Peer: Peer.WEBRTC_SUPPORT ? Peer : undefined,
    purse: chosenPurse,
    loadKit: (game) => downloading(loadNewestKit(game)),
    loadProver,
    chooseForBot,
  });
  async function listRunning(): Promise<void> {
    const [games, finished] = await Promise.all([
      started.list({ status: 'running', limit: MOST_RUNNING_GAMES }),
      started.list({ status: 'finished' }),
    ]);
    isAtRisk.value = games.some(
      ({ standing }) => standing.money && standing.risk !== 'others' && mustStay(standing),
    );
    const waiting = [...games, ...finished].filter(
      ({ room, standing }) => room !== '' && waitsForPlayer(standing),
    );
    waitingGames.value = waiting;
    runningGames.value = [...new Set([...waiting, ...games])];
    alarms.value = runningGames.value.flatMap(({ id, standing }) => {
      const text = alarmOf(standing);
      return text ? { id, text } : [];
    });
  }
  prefer({ hasPlayed: true });
  started.guard();
  started.subscribe(listRunning);
  void listRunning();
  return started;
}
