import { BookOpen, Bot, EyeOff, Handshake, Link, Scale, Users } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BotLevel } from '../../src/index.ts';
import { botLevelFor, prefer, preferences } from '../app/preferences.ts';
import { pathTo } from '../app/route.ts';
import { loadTitles, type Title } from '../platform/catalogue.ts';
import { runningGames, waitingGames } from '../platform/running-games.ts';
import { Picture } from '../ui/picture.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { BOT_LEVELS, LEVELS } from '../ui/words.ts';
import { GameList } from './game-list.tsx';
import { RuleSheet } from './rule-sheet.tsx';
import { Trouble } from './trouble.tsx';

/** Every game that waits for the player is shown, and others fill up to this many. */
const LEAST_SHOWN = 4;

const PROMISES = [
  [
    Handshake,
    'Every move is checked',
    'Your own browser checks each move against the rules before it agrees to it, and takes part in every throw.',
  ],
  [
    EyeOff,
    'Secrets stay yours',
    'Hidden pieces never leave your device. The others get a proof that your move was legal, and no more.',
  ],
  [
    Scale,
    'Walking away loses',
    'If someone leaves a lost game, you still win it. Stakes are practice money, unless the host has connected a real chain.',
  ],
] as const;

function PlayABot({ game }: { game: string }): VNode {
  const choose = (level: BotLevel): void =>
    prefer({ botLevels: { ...preferences.value.botLevels, [game]: level } });
  return (
    <div class="split-button">
      <a class="button" href={pathTo('bot', game)}>
        <Bot /> Play a bot
      </a>
      <select
        class="input"
        aria-label="Bot’s level"
        value={botLevelFor(game)}
        onChange={({ currentTarget }) => choose(LEVELS[currentTarget.selectedIndex])}
      >
        {LEVELS.map((level) => (
          <option key={level} value={level}>
            {BOT_LEVELS[level]}
          </option>
        ))}
      </select>
    </div>
  );
}

function GameCard({ title: { name, game, guide } }: { title: Title }): VNode {
  const [isReading, setReading] = useState(false);
  return (
    <li class="card game-card" data-game={name}>
      <Picture class="cover" svg={guide.cover} />
      <div class="game-card-body">
        <div class="row">
          <h2 class="grow">{guide.title}</h2>
          <span class="badge">
            {game.minSeats === game.maxSeats ? game.minSeats : `${game.minSeats}–${game.maxSeats}`} players
          </span>
        </div>
        <p class="muted">{guide.tagline}</p>
        <div class="pair">
          <a class="button primary" href={pathTo('new', name)}>
            <Link /> Invite a friend
          </a>
          <PlayABot game={name} />
          <button type="button" class="button quiet compact" onClick={() => setReading(true)}>
            <BookOpen /> How to play
          </button>
          <a class="button quiet compact" href={pathTo('new', `${name}/here`)}>
            <Users /> On this device
          </a>
        </div>
      </div>
      {isReading && <RuleSheet guide={guide} onClose={() => setReading(false)} />}
    </li>
  );
}

export function Front(): VNode {
  const { value: titles, error } = useLoaded(loadTitles, []);
  if (error) return <Trouble error={error} />;
  const shown = runningGames.value.slice(0, Math.max(LEAST_SHOWN, waitingGames.value.length));
  return (
    <main class="page">
      <div class="hero stack">
        <h1>Pull up a chair.</h1>
        <p class="muted">
          Board games straight between your browser and a friend’s. No account: send a link, and play.
        </p>
      </div>
      {titles && (
        <>
          {shown.length > 0 && (
            <div class="running">
              <GameList heading="Pick up where you left off" games={shown} titles={titles} />
            </div>
          )}
          <ul class="shelf">
            {titles.map((title) => (
              <GameCard key={title.name} title={title} />
            ))}
          </ul>
          <ul class="promises">
            {PROMISES.map(([Icon, heading, text]) => (
              <li key={heading} class="stack tight">
                <h2 class="row">
                  <Icon /> {heading}
                </h2>
                <p class="muted small">{text}</p>
              </li>
            ))}
          </ul>
          <div class="row footer">
            <a class="button quiet compact" href={pathTo('open')}>
              Open a link or invitation
            </a>
            <a class="button quiet compact" href={pathTo('replay')}>
              Replay a game from a file
            </a>
          </div>
        </>
      )}
    </main>
  );
}
