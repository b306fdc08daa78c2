import '../styles/build-banner.css';
import { manifest } from 'virtual:countersign';
import { render, type VNode } from 'preact';
import { BUILD_STATUS_FILE, type BuildStatus, earlierPage } from '../../channel/relay.ts';
import { runningGames } from '../platform/running-games.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { route } from './route.ts';

const POLL_MS = 1000;
/** A table goes on under the rules that it began with, so these places never reload by themselves. */
const AT_A_TABLE = ['table', 'link'];

/** The page that can still play this stored game, if its rules are not this build's and the server has kept it. */
async function earlierPageOf(id: string): Promise<string | undefined> {
  const { terms } = await (await (await import('../platform/client.ts')).pageClient()).history(id);
  if (terms.referee.toLowerCase() === manifest.games[terms.game]?.referee.address.toLowerCase())
    return undefined;
  const page = earlierPage(terms.referee);
  return (await fetch(page, { method: 'HEAD' })).ok ? page + location.hash : undefined;
}

function Banner({ status, isOld }: { status: BuildStatus; isOld: boolean }): VNode | null {
  const { place, argument } = route.value;
  const isStored = argument !== '' && (place === 'table' || place === 'replay');
  const { value: earlier } = useLoaded(
    async () => (isStored ? earlierPageOf(argument) : undefined),
    [place, argument],
  );
  if (earlier) {
    return (
      <div class="build-banner" role="status">
        The rules have changed since this game began. <a href={earlier}>Open it with its own rules</a>
      </div>
    );
  }
  if (status.error) {
    return (
      <div class="build-banner failed" role="alert">
        <strong>The game does not build.</strong> <code>{status.error}</code>
      </div>
    );
  }
  if (!status.isBuilding && !isOld) return null;
  return (
    <div class="build-banner" role="status">
      {status.isBuilding
        ? 'The game has changed. Building it again…'
        : 'The game has changed. Running games keep the rules that they began with. '}
      {!status.isBuilding && <a href="./">Use the new rules</a>}
    </div>
  );
}

/** Shows how the game's build is doing, and loads each new one. It ends where the server doesn't follow the sources. */
export async function followBuilds(): Promise<void> {
  const holder = document.body.appendChild(document.createElement('div'));
  const isEarlierPage = /\/rules-0x\w+\.html$/.test(location.pathname);
  let loaded: string | undefined;
  for (;;) {
    const response = await fetch(BUILD_STATUS_FILE).catch(() => undefined);
    if (response?.status === 404) return;
    const status: BuildStatus | undefined = await response?.json().catch(() => undefined);
    if (status?.version === 1) {
      loaded ??= status.build;
      const isOld = isEarlierPage || status.build !== loaded;
      // This page also guards its staked games against stale claims, which one with other rules can't do.
      const isNeeded =
        AT_A_TABLE.includes(route.value.place) || runningGames.value.some(({ stake }) => stake > 0n);
      if (isOld && !isEarlierPage && !isNeeded) return location.reload();
      render(<Banner status={status} isOld={isOld} />, holder);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
