import { LibraryBig, Moon, Sun, Volume2, VolumeX, Wallet } from 'lucide-preact';
import type { VNode } from 'preact';
import { alarms } from '../platform/running-games.ts';
import { waitingElsewhere } from './attention.ts';
import { prefer, preferences, theme } from './preferences.ts';
import { isElsewhere, pathTo, route } from './route.ts';

export function TopBar(): VNode {
  const { muted } = preferences.value;
  const { place } = route.value;
  const otherTheme = theme.value === 'dark' ? 'light' : 'dark';
  const myTurns = waitingElsewhere.value.length;
  const alarm = alarms.value.find(isElsewhere);
  const current = (name: string): 'page' | undefined => (place === name ? 'page' : undefined);
  return (
    <header class="masthead">
      <div class="top-bar">
        <a class="brand" href={pathTo()}>
          <img src="./icon.svg" alt="" width={28} height={28} /> Countersign
        </a>
        <nav aria-label="Main">
          <a class="button quiet compact" href={pathTo('games')} aria-current={current('games')}>
            <LibraryBig /> <span class="wide-only">My games</span>
            {myTurns > 0 && (
              <span class="badge urgent">
                {myTurns}
                <span class="visually-hidden"> waiting for your move</span>
              </span>
            )}
          </a>
          <a class="button quiet compact" href={pathTo('wallet')} aria-current={current('wallet')}>
            <Wallet /> <span class="wide-only">Wallet</span>
          </a>
        </nav>
        <button
          type="button"
          class="button quiet icon"
          aria-label={muted ? 'Turn sound on' : 'Turn sound off'}
          onClick={() => prefer({ muted: !muted })}
        >
          {muted ? <VolumeX /> : <Volume2 />}
        </button>
        <button
          type="button"
          class="button quiet icon"
          aria-label={`Switch to the ${otherTheme} theme`}
          onClick={() => prefer({ theme: otherTheme })}
        >
          {otherTheme === 'dark' ? <Moon /> : <Sun />}
        </button>
      </div>
      {alarm && (
        <p class="alarm" role="alert">
          <span>{alarm.text}</span> <a href={pathTo('table', alarm.id)}>Go to the table</a>
        </p>
      )}
    </header>
  );
}
