import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { SeatLook } from '../../src/index.ts';
import { Disc } from '../ui/disc.tsx';
import { followSize } from '../ui/follow-size.ts';
import type { Move } from './moves.ts';

interface Props {
  moves: readonly Move[];
  looks: readonly SeatLook[];
  /** The turn on the board. */
  turn: number;
  onPick(turn: number): void;
  /** Set when there are moves before these. */
  onEarlier?(): void;
}

/** Moves up to this many characters are set in two columns. */
const BRIEF = 12;

/** scrollIntoView would also scroll the page, away from the board on a phone. */
function centreCurrent(list: HTMLElement): void {
  const item = list.querySelector<HTMLElement>('[aria-current]');
  if (item) list.scrollTo({ top: item.offsetTop - list.clientHeight / 2 });
}

export function MoveList({ moves, looks, turn, onPick, onEarlier }: Props): VNode {
  const list = useRef<HTMLOListElement>(null);
  const current = moves.findLast((move) => move.turn <= turn);
  // The list shrinks when the status above it grows, as it does at the end of a game.
  useEffect(() => followSize(list.current, centreCurrent), [current?.turn]);
  const latestPick = useRef(onPick);
  latestPick.current = onPick;
  const resting = useRef(new WeakMap<Move, VNode>()).current;

  /** Preact skips a node that it is given again, so a move costs two rows however long the list is. */
  function rowOf(move: Move): VNode {
    const isTabStop = move === (current ?? moves[0]);
    const row = (!isTabStop && resting.get(move)) || (
      <li key={move.turn}>
        <button
          type="button"
          title={move.spoken}
          tabIndex={isTabStop ? 0 : -1}
          aria-current={move === current ? 'step' : undefined}
          onClick={() => latestPick.current(move.turn)}
        >
          <span class="move-number">{move.number}</span>
          {move.seat !== undefined && <Disc look={looks[move.seat]} />}
          <span>{move.short}</span>
          {move.fault && (
            <span class={`fault ${move.fault}`} role="img" aria-label={move.fault}>
              {move.fault === 'blunder' ? '??' : '?'}
            </span>
          )}
        </button>
      </li>
    );
    if (!isTabStop) resting.set(move, row);
    return row;
  }

  if (moves.length === 0) return <p class="panel-empty">No moves yet.</p>;
  const isBrief = moves.every((move) => move.short.length <= BRIEF);
  return (
    <ol ref={list} class={`moves ${isBrief ? 'brief' : ''}`} aria-label="Moves">
      {onEarlier && (
        <li class="moves-earlier">
          <button type="button" onClick={onEarlier}>
            Show earlier moves
          </button>
        </li>
      )}
      {moves.map(rowOf)}
    </ol>
  );
}
