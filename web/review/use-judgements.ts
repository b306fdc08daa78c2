import { useMemo, useState } from 'preact/hooks';
import type { Played, Seat } from '../../src/index.ts';
import { startBots } from '../platform/start-bots.ts';
import type { Recording } from '../replay/recording.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { type Appraised, type Judgement, judge } from './judgement.ts';

export interface Judgements {
  /** By step, as far as the bot has got. */
  readonly bySteps: readonly (Judgement | undefined)[];
  readonly done: number;
  readonly total: number;
  readonly error?: unknown;
}

/** The seat that made this step's choice, if it was one seat's alone. */
function moverOf({ kind, inputs }: Played): Seat | undefined {
  const [seat, other] = inputs.flatMap((input, at) => (input === undefined ? [] : at));
  return kind === 'play' && other === undefined ? seat : undefined;
}

/** Has the game's bot go through a recording in a worker. Undefined until it turns out that the bot can. */
export function useJudgements({ title, names, history, isRunning }: Recording): Judgements | undefined {
  const [appraised, setAppraised] = useState<readonly (Appraised | undefined)[]>([]);
  const movers = useMemo(() => history.map(moverOf), [history]);
  // Advice on a game that is still being played would be help for one side.
  const isWanted = !isRunning && names.length === 2 && Object.keys(title.game.circuits).length === 0;

  const { error } = useLoaded(
    async (signal) => {
      setAppraised([]);
      if (!isWanted) return;
      const bots = startBots(signal);
      let found = history.map((): Appraised | undefined => undefined);
      // From the end, where the replay opens.
      for (const [index, seat] of [...movers.entries()].reverse()) {
        if (seat === undefined) continue;
        const { before, inputs } = history[index];
        const appraisal = await bots.appraise(title.name, before.state, seat, inputs[seat]);
        if (!appraisal) return;
        found = found.with(index, { ...appraisal, seat });
        setAppraised(found);
      }
    },
    [title.name, history.length, isWanted],
  );

  return useMemo(() => {
    const done = appraised.filter(Boolean).length;
    const total = movers.filter((seat) => seat !== undefined).length;
    return done > 0 || error ? { bySteps: judge(title.guide, appraised), done, total, error } : undefined;
  }, [appraised, error]);
}
