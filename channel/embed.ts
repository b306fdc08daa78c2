// `countersign/embed`: a local game in a page of one's own, in one call.

import { defineGuide, type GameKit, type Guide, kitOf } from '../src/index.ts';
import type { View } from '../src/view/contract.ts';
import { type LocalTablePlan, localTable } from './client/local-table.ts';
import type { Table } from './client/types.ts';
import { showSession } from './display/show-session.ts';
import { describeStanding } from './display/standing-words.ts';
import { ClientError } from './model/client-error.ts';
import type { TypesOf } from './model/game-types.ts';

export interface Embedding extends LocalTablePlan {
  /** Default: the general view and guide. */
  readonly view?: View;
  readonly guide?: Guide;
  /** Takes whose move it is, each hint and refusal, and how the game ended. */
  onMessage?(text: string): void;
}

export interface EmbeddedGame<Kit extends GameKit> {
  readonly table: Table<TypesOf<Kit>>;
  /** Ends the game, and empties the element. */
  close(): Promise<void>;
}

/** Plays a game in `element`, which needs a height. With several people, the board follows whoever is to move. */
export async function playIn<Kit extends GameKit>(
  element: HTMLElement,
  given: Kit & Embedding,
): Promise<EmbeddedGame<Kit>> {
  const { game, secrets } = kitOf(given);
  const { seats = [], guide = defineGuide(game), onMessage = () => {} } = given;
  if ((secrets || game.hasSeals) && seats.filter((seat) => seat === 'me').length > 1)
    throw new ClientError(
      'usage',
      `People at one board would see each other's secrets in ${game.name}. Seat one, with bots.`,
    );
  if (Object.keys(game.circuits).length > 0 && !given.prover)
    throw new ClientError(
      'usage',
      `${game.name} has circuits. Give it \`prover: await loadBrowserProver(game)\`.`,
    );
  const view =
    given.view ?? (await import('../src/general/view.ts')).generalView({ game, secrets }, guide.hints);
  const table = await localTable<Kit>(given);
  let status = '';
  function tell(): void {
    const { headline } = describeStanding(table.state.standing, { now: Date.now() });
    if (headline !== status) onMessage(headline);
    status = headline;
  }
  if (getComputedStyle(element).position === 'static') element.style.position = 'relative';
  const people = table.sessions.filter(({ record }) => !record.bot);
  const shown = people.length > 0 ? people : table.sessions.slice(0, 1);
  const remove = await showSession(shown, {
    element,
    game,
    view,
    guide,
    onMessage: (text) => onMessage(text || status),
  });
  const stopTelling = table.subscribe(tell);
  tell();
  return {
    table,
    close() {
      stopTelling();
      remove();
      return table.close();
    },
  };
}
