import { useMemo } from 'preact/hooks';
import type { Recording } from '../replay/recording.ts';
import type { Move } from '../table/moves.ts';
import { type Advice, adviceOn } from './advice.ts';
import { faultsText, type Judgement, leadText } from './judgement.ts';
import { type Judgements, useJudgements } from './use-judgements.ts';

/** What the bot makes of a game, as seen from one stop of its replay. */
export interface GameReview extends Omit<Judgements, 'bySteps'> {
  /** By stop. */
  readonly judged: readonly (Judgement | undefined)[];
  /** With their faults. */
  readonly moves: readonly Move[];
  /** By seat: its faults, in words. */
  readonly tallies: readonly string[];
  /** Who is ahead on the board. */
  readonly caption: string;
  readonly advice?: Advice;
  /** The bot has yet to come to this stop. */
  readonly isAwaited: boolean;
}

export function useReview(
  recording: Recording,
  moves: readonly Move[],
  stop: number,
  showsBetter = false,
): GameReview | undefined {
  const judgements = useJudgements(recording);
  const whole = useMemo(() => {
    if (!judgements) return undefined;
    const { bySteps, ...progress } = judgements;
    return {
      ...progress,
      judged: [undefined, ...moves.map(({ turn }) => bySteps[turn - 1])],
      moves: moves.map((move) => ({ ...move, fault: bySteps[move.turn - 1]?.fault })),
      tallies: recording.names.map((_, seat) =>
        progress.done < progress.total ? '…' : faultsText(bySteps, seat),
      ),
    };
  }, [moves, judgements]);
  if (!whole) return undefined;
  const here = whole.judged[stop];
  const latest = whole.judged.findLast((judgement, at) => judgement && at <= stop);
  const shown = latest && showsBetter ? { ...latest, leadAsPlayed: latest.lead } : latest;
  return {
    ...whole,
    caption: shown ? leadText(recording.title.guide, recording.names, shown) : 'The start',
    advice: here?.fault && adviceOn(recording, moves[stop - 1], here),
    isAwaited: !here && whole.done < whole.total,
  };
}
