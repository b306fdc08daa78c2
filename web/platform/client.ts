import { manifest } from 'virtual:countersign';
import { type Remote, wrap } from 'comlink';
import Peer from 'simple-peer/simplepeer.min.js';
import { createClient } from '../../channel/client/client.ts';
import { findServer } from '../../channel/client/server.ts';
import type { Client } from '../../channel/client/types.ts';
import type { Server } from '../../channel/model/server-config.ts';
import { webEd25519 } from '../../channel/model/signing/web-ed25519.ts';
import { openBrowserStore } from '../../channel/store/browser-store.ts';
import type { BotLevel, Knowledge } from '../../src/index.ts';
import { prefer, prefersReducedMotion } from '../app/preferences.ts';
import type { ChooseForBot } from './bot-worker.ts';
import { loadKit } from './catalogue.ts';
import { runningGames } from './running-games.ts';

/** A bot that answers at once makes its move hard to follow. */
const LEAST_THINKING_MS = 650;
const MOST_RUNNING_GAMES = 200;

let server: Promise<Server | undefined> | undefined;
let client: Promise<Client> | undefined;
let bots: Remote<ChooseForBot> | undefined;

/** The server that this page came from; undefined offline, and on a host that only serves files. */
export function pageServer(): Promise<Server | undefined> {
  server ??= findServer(new URL('.', location.href).href);
  return server;
}

export function pageClient(): Promise<Client> {
  client ??= startClient().catch((error) => {
    client = undefined;
    throw error;
  });
  return client;
}

async function chooseForBot(game: string, known: Knowledge, level: BotLevel): Promise<unknown> {
  bots ??= wrap<ChooseForBot>(new Worker(new URL('./bot-worker.ts', import.meta.url), { type: 'module' }));
  const pause = new Promise((resolve) => setTimeout(resolve, prefersReducedMotion() ? 0 : LEAST_THINKING_MS));
  const [choice] = await Promise.all([bots(game, level, known), pause]);
  return choice;
}

async function startClient(): Promise<Client> {
  const [store, ed25519, server] = await Promise.all([openBrowserStore(), webEd25519(), pageServer()]);
  const started = createClient({
    store,
    ed25519,
    manifest,
    server,
    WebSocket,
    Peer,
    purse: async (chain) => (await import('../wallet/purse.ts')).chosenPurse(chain),
    loadKit,
    loadProver: async (game) => (await import('./load-prover.ts')).loadProver(game),
    chooseForBot,
  });
  async function listRunning(): Promise<void> {
    runningGames.value = await started.list({ status: 'running', limit: MOST_RUNNING_GAMES });
  }
  prefer({ hasPlayed: true });
  started.guard();
  started.subscribe(listRunning);
  void listRunning();
  return started;
}
