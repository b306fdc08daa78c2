import { CircleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { ClientError, type ClientErrorCode } from '../../channel/index.ts';
import { pathTo } from '../app/route.ts';
import { Notice } from '../ui/notice.tsx';
import { messageOf } from '../ui/words.ts';

const HEADLINES: Record<ClientErrorCode, string> = {
  'not-a-link': 'That is not a link to a table',
  cut: 'This link is incomplete',
  version: 'This link is from a newer version',
  full: 'This table is full',
  finished: 'This game is over',
  cancelled: 'This table was closed',
  removed: 'The host freed your seat',
  refused: 'This table is not safe to join',
  'other-rules': 'This game needs a newer version',
  unreachable: 'The server is not answering',
  wiped: 'The practice chain was reset',
  funds: 'The stake was not paid',
  elsewhere: 'This game is open in another tab',
  moved: 'This seat has moved to another device',
  storage: 'This browser can’t save the game',
  missing: 'This game is not in this browser',
  'bad-file': 'That file can’t be read',
  bug: 'Something went wrong',
  usage: 'That can’t be done',
};

/** Loading the page again may help with these, or bring the version that they need. */
const PASSING: readonly (ClientErrorCode | undefined)[] = [undefined, 'unreachable', 'storage', 'bug'];
const OUTDATED: typeof PASSING = ['version', 'other-rules'];

export function Trouble({ error, onTakeOver }: { error: unknown; onTakeOver?(): void }): VNode {
  const code = error instanceof ClientError ? error.code : undefined;
  return (
    <Notice
      icon={<CircleAlert />}
      title={code ? HEADLINES[code] : 'Something went wrong'}
      text={messageOf(error)}
    >
      {code === 'elsewhere' && onTakeOver && (
        <button type="button" class="button primary" onClick={onTakeOver}>
          Play here instead
        </button>
      )}
      {[...PASSING, ...OUTDATED].includes(code) && (
        <button type="button" class="button primary" onClick={() => location.reload()}>
          {OUTDATED.includes(code) ? 'Reload the page' : 'Try again'}
        </button>
      )}
      <a class="button" href={pathTo()}>
        Choose a game
      </a>
    </Notice>
  );
}
