import type { VNode } from 'preact';
import type { SeatPlan, TablePlan } from '../../channel/index.ts';
import type { Options, SeatLook } from '../../src/index.ts';
import type { Title } from '../platform/catalogue.ts';
import { Disc } from '../ui/disc.tsx';
import { Segments } from '../ui/segments.tsx';
import { BOT_LEVELS, LEVELS } from '../ui/words.ts';
import { NameInput } from './name-field.tsx';

/** Who plays: the host in `mine`, and `others` in the remaining seats, in order. */
export interface Seating {
  readonly mine: number | 'random';
  readonly others: readonly SeatPlan[];
  /** Beside `others`, for those at this device. */
  readonly names: readonly string[];
}

/** Draws the host's seat, if it is left to chance. */
export function seatsOf(
  { mine, others, names }: Seating,
  ownName: string,
): Pick<TablePlan, 'seats' | 'name'> {
  const own = mine === 'random' ? Math.floor(Math.random() * (others.length + 1)) : mine;
  const given = others.map((_, index) => names[index]?.trim() || unnamed(index));
  return { seats: others.toSpliced(own, 0, 'me'), name: given.toSpliced(own, 0, ownName) };
}

const unnamed = (index: number): string => `Player ${index + 2}`;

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
const BOTS = LEVELS.map((level) => [level, `${BOT_LEVELS[level]} bot`] as const);
const PLAYERS = [...PEOPLE, ...BOTS];

function Colour({ look }: { look: SeatLook }): VNode {
  return (
    <>
      <Disc look={look} /> {look.name}
    </>
  );
}

function Opponent({
  index,
  look,
  seating,
  onChange,
}: { index: number; look?: SeatLook } & Pick<Props, 'seating' | 'onChange'>): VNode {
  const { others, names } = seating;
  const rename = (name: string): void =>
    onChange({
      ...seating,
      names: others.map((_, other) => (other === index ? name : (names[other] ?? ''))),
    });
  return (
    <>
      <label class="seat-plan">
        <span class="row">{look ? <Colour look={look} /> : unnamed(index)}</span>
        <select
          class="input"
          value={others[index]}
          onChange={({ currentTarget }) =>
            onChange({ ...seating, others: others.with(index, PLAYERS[currentTarget.selectedIndex][0]) })
          }
        >
          {PLAYERS.map(([plan, text]) => (
            <option key={plan} value={plan}>
              {text}
            </option>
          ))}
        </select>
      </label>
      {others[index] === 'me' && (
        <NameInput
          label="Their name"
          layout="seat-plan"
          autocomplete="off"
          placeholder={unnamed(index)}
          value={names[index] ?? ''}
          onName={rename}
        />
      )}
    </>
  );
}

export function SeatFields({ title: { game, guide }, options, seating, onChange }: Props): VNode {
  const { mine, others } = seating;
  const looks = Array.from({ length: others.length + 1 }, (_, seat) => guide.seat(seat, options));
  const theirLooks = mine === 'random' ? [] : looks.toSpliced(mine, 1);
  const counts = Array.from(
    { length: game.maxSeats - game.minSeats + 1 },
    (_, extra) => game.minSeats + extra,
  );
  const resize = (count: number): void =>
    onChange({
      ...seating,
      mine: mine === 'random' ? mine : Math.min(mine, count - 1),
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
      <Segments<Seating['mine']>
        label="You play"
        choices={[
          ...looks.map((look, seat) => [seat, <Colour key={look.name} look={look} />] as const),
          ['random', 'Random'],
        ]}
        value={mine}
        onChange={(seat) => onChange({ ...seating, mine: seat })}
      />
      <fieldset class="field">
        <legend class="field-label">Against</legend>
        {others.map((_, index) => (
          <Opponent
            key={index}
            index={index}
            look={theirLooks[index]}
            seating={seating}
            onChange={onChange}
          />
        ))}
      </fieldset>
    </>
  );
}
