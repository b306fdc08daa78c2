import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CLOCK_LIMITS, duration, type TimeControl, timeControlText } from '../../channel/index.ts';
import { Segments } from '../ui/segments.tsx';

const USUAL: readonly TimeControl[] = [
  { base: 180, increment: 2 },
  { base: 300, increment: 3 },
  { base: 600, increment: 0 },
];
const FIRST_OWN = { base: 900, increment: 10 };
const LEAST_MINUTES = 0.25;

export function clockText(clock: TimeControl): string {
  const added = clock.increment > 0 ? `, and ${duration(clock.increment)} more with each move` : '';
  // `duration` alone would round 90 seconds down to a minute, and 90 minutes to an hour.
  const parts = [clock.base - (clock.base % 3600), (clock.base % 3600) - (clock.base % 60), clock.base % 60];
  const base = parts.filter(Boolean).map(duration).join(' ');
  return `${base} each for the game${added}. Running out loses.`;
}

interface NumberProps {
  label: string;
  min: number;
  max: number;
  step: number;
  first: number;
  onChange(value: number): void;
}

/** It keeps what is typed, so that a half-typed number is not rewritten. */
function NumberField({ label, first, onChange, ...limits }: NumberProps): VNode {
  const [text, setText] = useState(`${first}`);
  return (
    <label class="field">
      <span class="field-label">{label}</span>
      <input
        class="input"
        type="number"
        required
        {...limits}
        value={text}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
          if (currentTarget.validity.valid) onChange(currentTarget.valueAsNumber);
        }}
      />
    </label>
  );
}

interface Props {
  clock?: TimeControl;
  onChange(clock?: TimeControl): void;
}

export function ClockField({ clock, onChange }: Props): VNode {
  const usual = USUAL.find(({ base, increment }) => base === clock?.base && increment === clock.increment);
  const [isOwn, setOwn] = useState(clock !== undefined && !usual);
  return (
    <>
      <Segments<string>
        label="Clock"
        choices={['None', ...USUAL.map(timeControlText), 'Your own'].map((text) => [text, text])}
        value={isOwn ? 'Your own' : usual ? timeControlText(usual) : 'None'}
        note={clock && clockText(clock)}
        onChange={(text) => {
          setOwn(text === 'Your own');
          onChange(
            text === 'Your own' ? (clock ?? FIRST_OWN) : USUAL.find((one) => timeControlText(one) === text),
          );
        }}
      />
      {isOwn && clock && (
        <div class="pair">
          <NumberField
            label="Minutes each"
            min={LEAST_MINUTES}
            max={CLOCK_LIMITS.mostBase / 60}
            step={LEAST_MINUTES}
            first={clock.base / 60}
            onChange={(minutes) => onChange({ ...clock, base: 60 * minutes })}
          />
          <NumberField
            label="Seconds added a move"
            min={0}
            max={CLOCK_LIMITS.mostIncrement}
            step={1}
            first={clock.increment}
            onChange={(increment) => onChange({ ...clock, increment })}
          />
        </div>
      )}
    </>
  );
}
