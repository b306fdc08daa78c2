import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test, vi } from 'vitest';
import { BUILD_FOLDER } from '../../cli/files/package-paths.ts';
import type { Player } from '../support/page.ts';
import { playShortest } from '../support/page-games.ts';
import { FirefoxPlayer } from './firefox.ts';
import { type Computer, expectRoute, SERVER_ADDRESS, useInternet } from './internet.ts';

const net = useInternet();
const SITE = `http://${SERVER_ADDRESS}/games/`;
/** Past the 30 seconds after which Chromium gives up on a pair of candidates. */
const SLOW_REPLY_MS = 35_000;
let neighbour: Computer;

beforeAll(async () => {
  const config = net.server.path('nginx.conf');
  net.server.run(
    `cat > '${config}'`,
    `daemon off; master_process off; pid ${config}.pid; events {}
    http { include /etc/nginx/mime.types; access_log off;
      server { listen 80; location /games/ { alias ${join(BUILD_FOLDER, 'web')}/; } } }`,
  );
  net.server.spawn('nginx', '-c', config, '-e', 'stderr');
  neighbour = await net.newComputer(net.computers[0].home);
  await vi.waitFor(() => expect(net.server.run('ss -Hltn')).toContain(':80 '), 30_000);
});

const textIn = ({ page }: Player, label: string) => page.getByLabel(label, { exact: true }).inputValue();

async function paste(player: Player, label: string, text: string, button = 'Connect') {
  await player.page.getByLabel(label).fill(text);
  await player.press(button);
}

async function openTable() {
  const ann = await net.player('Ann', SITE, net.computers[0]);
  await ann.setTable();
  return { ann, invitation: await textIn(ann, 'Invitation') };
}

async function swapTexts(guestsComputer: Computer) {
  const { ann, invitation } = await openTable();
  const ben = await net.player('Ben', SITE, guestsComputer);
  await ben.visit('open');
  await paste(ben, 'Link or invitation', invitation, 'Open');
  await paste(ann, 'Their reply', await textIn(ben, 'Reply'));
  return { ann, ben, invitation };
}

async function playThroughReload() {
  const { ann, ben } = await swapTexts(neighbour);
  await ben.accept();
  await expectRoute([ann, ben], 'connected directly');
  await playShortest([ann, ben], 0, 4);
  await ben.page.reload();
  await Promise.all([ann, ben].map((player) => player.sees('The connection was lost', 60_000)));
  await paste(ben, 'New invitation', await textIn(ann, 'Invitation'));
  await paste(ann, 'Their reply', await textIn(ben, 'Reply'));
  await playShortest([ann, ben], 4);
  await Promise.all([ann.sees('You won'), ben.sees('Ann won')]);
}

async function failAcrossHomes() {
  const { ann, invitation } = await swapTexts(net.computers[1]);
  await ann.sees('both devices must be on the same network');
  expect(await textIn(ann, 'Invitation')).not.toBe(invitation);
}

test('the static build plays by copy and paste, through a reload or a slow reply, and says when it cannot', async () => {
  const { ann, invitation } = await openTable();
  const fay = await FirefoxPlayer.arrive(neighbour.host, 'Fay');
  const reply = await fay.replyTo(invitation, SITE);
  // The other tables fill the time that Fay's reply is on its way.
  await Promise.all([sleep(SLOW_REPLY_MS), playThroughReload(), failAcrossHomes()]);
  await paste(ann, 'Their reply', reply);
  await fay.accept();
  await playShortest([ann, fay]);
  await fay.sees('Ann won');
}, 300_000);
