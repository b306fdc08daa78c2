import type { VNode } from 'preact';
import type { SeatPlan } from '../../channel/index.ts';
import type { Options } from '../../src/index.ts';
import type { Title } from '../platform/catalogue.ts';
import { Disc } from '../ui/disc.tsx';
import { Segments } from '../ui/segments.tsx';
import { BOT_LEVELS } from '../ui/words.ts';

/** Who plays: the host in `mine`, and `others` in the remaining seats, in order. */
export interface Seating {
  readonly mine: number;
  readonly others: readonly SeatPlan[];
}

export function seatsOf({ mine, others }: Seating): SeatPlan[] {
  return others.toSpliced(mine, 0, 'me');
}

interface Props {
  title: Title;
  options: Options;
  seating: Seating;
  onChange(seating: Seating): void;
}

const PEOPLE = [
  ['open', 'A friend, by link'],
  ['me', 'Someone at this device'],
] as const;
const BOTS = ([1, 2, 3] as const).map((level) => [level, `${BOT_LEVELS[level]} bot`] as const);
const PLAYERS = [...PEOPLE, ...BOTS];

export function SeatFields({ title: { game, guide }, options, seating, onChange }: Props): VNode {
  const { mine, others } = seating;
  const looks = seatsOf(seating).map((_, seat) => guide.seat(seat, options));
  const counts = Array.from(
    { length: game.maxSeats - game.minSeats + 1 },
    (_, extra) => game.minSeats + extra,
  );
  const resize = (count: number): void =>
    onChange({
      mine: Math.min(mine, count - 1),
      others: Array.from({ length: count - 1 }, (_, index) => others[index] ?? others[0]),
    });
  return (
    <>
      {counts.length > 1 && (
        <Segments
          label="Players"
          choices={counts.map((count) => [count, count])}
          value={looks.length}
          onChange={resize}
        />
      )}
      <Segments
        label="You play"
        choices={looks.map((look, seat) => [
          seat,
          <>
            <Disc look={look} /> {look.name}
          </>,
        ])}
        value={mine}
        onChange={(seat) => onChange({ mine: seat, others })}
      />
      <fieldset class="field">
        <legend class="field-label">Against</legend>
        {looks.toSpliced(mine, 1).map((look, index) => (
          <label key={look.name} class="seat-plan">
            <span class="row">
              <Disc look={look} /> {look.name}
            </span>
            <select
              class="input"
              value={others[index]}
              onChange={({ currentTarget }) =>
                onChange({ mine, others: others.with(index, PLAYERS[currentTarget.selectedIndex][0]) })
              }
            >
              {PLAYERS.map(([plan, text]) => (
                <option key={plan} value={plan}>
                  {text}
                </option>
              ))}
            </select>
          </label>
        ))}
      </fieldset>
    </>
  );
}
