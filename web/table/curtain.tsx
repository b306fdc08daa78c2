import type { VNode } from 'preact';
import type { SeatLook } from '../../src/index.ts';
import { Disc } from '../ui/disc.tsx';

/** As long as systems allow between the two halves of a double click. */
const DOUBLE_PRESS_MS = 500;

function takeFocus(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
}

/** The board lies under the button and takes its focus, so a second tap or Enter would play a move. */
function swallowSecondPress(button: HTMLElement, first: MouseEvent): void {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const isByKey = ({ detail }: MouseEvent): boolean => detail === 0;
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  function onClick(event: MouseEvent): void {
    const { clientX: x, clientY: y } = event;
    const isThere = isByKey(first) ? isByKey(event) : x >= left && x <= right && y >= top && y <= bottom;
    if (isThere) event.stopPropagation();
  }
  addEventListener('click', onClick, options);
  // Any other key shows that the player has seen the board.
  addEventListener('keydown', ({ key }) => key === 'Enter' || key === ' ' || stop.abort(), options);
  setTimeout(() => stop.abort(), DOUBLE_PRESS_MS);
}

/** Hides the board while the device changes hands. */
export function Curtain({ name, look, onLift }: { name: string; look: SeatLook; onLift(): void }): VNode {
  return (
    <div class="curtain stack">
      <Disc look={look} />
      <h2>Pass the device to {name}</h2>
      <p class="muted">Everyone else, look away.</p>
      <button
        ref={takeFocus}
        type="button"
        class="button primary"
        onClick={(event) => {
          swallowSecondPress(event.currentTarget, event);
          onLift();
        }}
      >
        I am {name}
      </button>
    </div>
  );
}
