import { has, type SeatSet } from '../../../src/index.ts';
import { element } from '../../../src/view/dom.ts';
import { allowanceOf } from '../holdings.ts';
import { LOOKS } from '../looks.ts';
import type { Board } from '../state.ts';
import { emblem, icon, rebuild, spoken } from './dom.ts';
import { precedenceOf } from './draft-words.ts';

type Status = 'out' | 'thinking' | 'ready' | 'idle';

function statusOf(board: Board, seat: number, thinking: SeatSet | undefined): Status {
  if (!has(board.playing, seat)) return 'out';
  if (thinking === undefined || board.phase !== 'orders') return 'idle';
  return has(thinking, seat) ? 'thinking' : 'ready';
}

function fact(title: string, ...content: (Node | string)[]): HTMLElement {
  return Object.assign(element('span', 'empires-fact', ...content, spoken(` ${title},`)), { title });
}

/** The line over the map: the round, and each seat's allowance, hidden troops and readiness. */
export class Banner {
  private readonly round = element('p', 'empires-round');
  private readonly seats = element('ul', 'empires-seats');
  readonly element = element('div', 'empires-banner', this.round, this.seats);

  /** `thinking` is undefined while `board` is from the past, or the game has stopped. */
  update(board: Board, thinking: SeatSet | undefined, viewer: number | undefined): void {
    const round = Math.min(board.rounds, board.phase === 'over' ? Math.max(1, board.round) : board.round + 1);
    rebuild(this.round, round, () => [
      element('span', '', 'Round '),
      element('b', '', `${round}`),
      `/${board.rounds}`,
    ]);
    const rows = LOOKS.slice(0, board.seats).map(({ name }, seat) => ({
      name,
      status: statusOf(board, seat, thinking),
      allowance: allowanceOf(board, seat),
      hidden: board.hidden[seat],
      leads: !['deal', 'over'].includes(board.phase) && precedenceOf(board)[0] === seat,
    }));
    rebuild(this.seats, [rows, viewer], () =>
      rows.map(({ name, status, allowance, hidden, leads }, seat) => {
        const item = element('li', '', emblem(seat), element('strong', '', `${name} `));
        Object.assign(item.dataset, { seat, status });
        if (seat === viewer) item.ariaCurrent = 'true';
        if (status !== 'out') item.append(fact('new troops a round', `+${allowance}`));
        if (status !== 'out' && board.fog) item.append(fact('hidden troops', icon('ghost'), `${hidden}`));
        if (leads) item.append(element('span', 'empires-lead', fact('to march this round', '1st')));
        const sign = element('span', 'empires-status', spoken(status === 'idle' ? '' : ` ${status}`));
        if (status === 'thinking' || status === 'ready')
          sign.append(icon(status === 'ready' ? 'done' : 'thinking'));
        item.append(Object.assign(sign, { title: status === 'idle' ? '' : `${name} is ${status}` }));
        return item;
      }),
    );
  }
}
