import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { FaultKind } from '../../channel/index.ts';
import type { LiveTable } from '../table/live-table.ts';
import { attempt } from '../ui/attempt.ts';
import { Segments } from '../ui/segments.tsx';
import { toast } from '../ui/toast.tsx';

const FAULTS: readonly (readonly [FaultKind, string])[] = [
  ['vanish', 'Walk away'],
  ['withhold', 'Stop signing'],
  ['stale', 'Claim with an old state'],
  ['illegal', 'Send an illegal move'],
  ['forge-proof', 'Forge a proof'],
];

export function Mischief({ live, onDone }: { live: LiveTable; onDone(): void }): VNode {
  const { names, table, terms } = live;
  // The first person's seat stays honest, to win the dispute.
  const seats = [...names.keys()].filter((other) => other !== live.standing.mine[0]);
  const [seat, setSeat] = useState(seats[0]);
  async function misbehave(kind: FaultKind): Promise<void> {
    await table.misbehave(seat, kind);
    toast(`${names[seat]} will misbehave at the next chance. Play on, and watch.`);
    onDone();
  }
  return (
    <section class="stack">
      <h3>Make a seat misbehave</h3>
      <Segments
        label="Seat"
        choices={seats.map((other) => [other, names[other]])}
        value={seat}
        onChange={setSeat}
      />
      <div class="row">
        {FAULTS.filter(([kind]) => kind !== 'forge-proof' || terms.keyHashes.length > 0).map(
          ([kind, text]) => (
            <button
              key={kind}
              type="button"
              class="button compact"
              onClick={() => attempt(() => misbehave(kind))}
            >
              {text}
            </button>
          ),
        )}
      </div>
    </section>
  );
}
