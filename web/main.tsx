import './styles/base.css';
import './styles/controls.css';
import './styles/screens.css';
import './styles/alarm.css';
import './styles/table.css';
import './styles/players.css';
import './styles/status.css';
import './styles/panel.css';
import './styles/graph.css';
import './styles/inspector.css';
import './styles/table-upright.css';
import './styles/table-sideways.css';
import { hasOutsideGame } from 'virtual:countersign';
import { render } from 'preact';
import { App } from './app/app.tsx';
import { callForAttention } from './app/attention.ts';
import { preferences } from './app/preferences.ts';
import { keepForOffline } from './offline/keep-for-offline.ts';
import { attempt } from './ui/attempt.ts';

render(<App />, document.getElementById('app') as HTMLElement);

// Starting the client also starts its watch over running games.
if (preferences.value.hasPlayed)
  void attempt(async () => (await import('./platform/client.ts')).pageClient());
callForAttention();
keepForOffline();
if (hasOutsideGame) void import('./app/build-banner.tsx').then(({ followBuilds }) => followBuilds());
