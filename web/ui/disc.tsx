import type { VNode } from 'preact';
import type { SeatLook } from '../../src/index.ts';

export function Disc({ look }: { look: SeatLook }): VNode {
  return <span class="disc" style={{ backgroundColor: look.colour }} />;
}
