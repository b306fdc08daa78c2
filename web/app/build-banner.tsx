import '../styles/build-banner.css';
import { render, type VNode } from 'preact';
import { BUILD_STATUS_FILE, type BuildStatus } from '../../channel/relay.ts';
import { runningGames } from '../platform/running-games.ts';
import { route } from './route.ts';

const POLL_MS = 500;
/** While the author waits for a build. */
const EAGER_POLL_MS = 50;
/** A table goes on under the rules that it began with, so these places never reload by themselves. */
const AT_A_TABLE = ['table', 'link'];

function Banner({ status, isOld }: { status: BuildStatus; isOld: boolean }): VNode | null {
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
  let loaded: string | undefined;
  for (;;) {
    const response = await fetch(BUILD_STATUS_FILE).catch(() => undefined);
    if (response?.status === 404) return;
    const status: BuildStatus | undefined = await response?.json().catch(() => undefined);
    if (status?.version === 1) {
      loaded ??= status.build;
      const isOld = status.build !== loaded;
      // With a stake at risk, the browser would ask before it reloads.
      const isNeeded =
        AT_A_TABLE.includes(route.value.place) || runningGames.value.some(({ stake }) => stake > 0n);
      if (isOld && !isNeeded) return location.reload();
      render(<Banner status={status} isOld={isOld} />, holder);
    }
    await new Promise((resolve) => setTimeout(resolve, status?.isBuilding ? EAGER_POLL_MS : POLL_MS));
  }
}
