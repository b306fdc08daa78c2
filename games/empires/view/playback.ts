import { copy, type Played } from '../../../src/index.ts';
import { easeInOut, lerp, type Sound, type Stage } from '../../../src/view/index.ts';
import { MAPS } from '../maps.ts';
import type { Episode } from '../report.ts';
import { Board, type Orders } from '../state.ts';
import { nameOf, namesOf, tellEpisode } from '../words.ts';
import { type Arrow, gatesOf } from './arrows.ts';
import type { Chart } from './chart.ts';
import type { Caption } from './dock.ts';
import { arrivalsOf } from './steps.ts';
import type { Picture } from './tableau.ts';

export interface Screen {
  show(picture: Picture, caption: Caption): void;
  /** Brings a territory into view. */
  visit(at: number): Promise<void>;
  sound(sound: Sound): void;
}

/** A round with more marches than this plays each one faster. */
const UNHURRIED_MARCHES = 7;

/** Every seat's revealed marches. */
export function arrowsOf(board: Board): Arrow[] {
  return board.marches.flatMap((marches, seat) =>
    marches
      .filter(({ troops }) => troops > 0)
      .map(({ from, to }): Arrow => ({ seat, from, to, tone: 'plain' })),
  );
}

export function arrowOf({ seat, march: { from, to } }: Episode, tone: Arrow['tone']): Arrow {
  return { seat, from, to, tone };
}

function captionOf(episode: Episode): Caption {
  return { seat: episode.seat, text: `${tellEpisode(episode).join(': ')}.` };
}

/** Plays steps that the rules have already taken. */
export class Playback {
  constructor(
    private readonly stage: Stage,
    private readonly chart: Chart,
    private readonly screen: Screen,
  ) {}

  /** Any step but the resolving of a round. */
  async step({
    before: { state: before },
    after: { state: after },
    forfeited,
  }: Played<Board, Orders>): Promise<void> {
    if (forfeited) {
      const text = `The land of ${namesOf(forfeited)} turns neutral.`;
      await this.stage.tween(900, () =>
        this.screen.show({ board: after, arrows: arrowsOf(after) }, { text }),
      );
    } else if (before.phase === 'deal') {
      await this.deal(before, after);
    } else {
      await this.arrive(before, after);
    }
  }

  async round(episodes: readonly Episode[]): Promise<void> {
    const pace = Math.max(0.4, Math.min(1, UNHURRIED_MARCHES / episodes.length));
    for (const [index, episode] of episodes.entries()) {
      const waiting = episodes.slice(index + 1).map((later) => arrowOf(later, 'faint'));
      await this.screen.visit(episode.march.to);
      await this.march(episode, [...waiting, arrowOf(episode, 'chosen')], pace);
    }
  }

  private async deal(before: Board, after: Board): Promise<void> {
    const { size } = MAPS[after.map];
    await this.stage.tween(900, (progress) => {
      const territories = after.territories.map((dealt, at) =>
        at < progress * size ? dealt : before.territories[at],
      );
      this.screen.show(
        { board: { ...after, territories }, arrows: [] },
        { text: 'The territories are dealt.' },
      );
    });
  }

  private async arrive(before: Board, after: Board): Promise<void> {
    const troops = arrivalsOf(before, after);
    if (troops.every((count) => count === 0)) return;
    const wereHidden = before.phase === 'muster';
    const text = wereHidden ? 'Troops come out of hiding!' : 'All orders are revealed.';
    const arrows = arrowsOf(after);
    await this.play(wereHidden ? 1200 : 950, wereHidden ? 'hide' : 'move', (progress) =>
      this.screen.show({ board: after, arrows, arrivals: { troops, progress, wereHidden } }, { text }),
    );
  }

  private async march(episode: Episode, arrows: readonly Arrow[], pace: number): Promise<void> {
    const { seat, march, result, troops, duels, before, after } = episode;
    const { from, to } = march;
    const told = captionOf(episode);
    const { names } = MAPS[before.map];
    const attacking = {
      seat,
      text: `${nameOf(seat)} attacks ${names[to]} from ${names[from]} with ${troops}.`,
    };
    const board = copy(Board, before);
    board.territories[from] = after.territories[from];
    const show = (caption: Caption, standing: number, progress: number, blow?: number): void =>
      this.screen.show(
        { board, arrows, column: { seat, from, to, troops: standing, progress, blow } },
        caption,
      );

    if (result === 'transfer') {
      await this.play(480 * pace, undefined, (progress) => show(told, troops, easeInOut(progress)));
    } else if (result !== 'skipped') {
      const gates = gatesOf(this.chart, from, to);
      await this.play(360 * pace, undefined, (progress) =>
        show(attacking, troops, gates * easeInOut(progress)),
      );
      const blows = Math.min(4, Math.ceil(duels.length * pace));
      await this.play(190 * blows, 'throw', (progress) => {
        const { attackers, defenders } =
          duels[Math.min(duels.length - 1, Math.floor(progress * duels.length))];
        board.territories[to].troops = defenders;
        show(attacking, attackers, gates, (progress * blows) % 1);
      });
      const survivors = after.territories[to].troops;
      if (result === 'conquest')
        await this.play(200 * pace, 'capture', (progress) => show(told, survivors, lerp(gates, 1, progress)));
    }
    await this.play((result === 'transfer' ? 200 : 520) * pace, undefined, () =>
      this.screen.show({ board: after, arrows }, told),
    );
  }

  /** A tween that sounds as it starts, unless it is being skipped. */
  private play(
    duration: number,
    sound: Sound | undefined,
    update: (progress: number) => void,
  ): Promise<void> {
    let unheard = sound;
    return this.stage.tween(duration, (progress) => {
      if (unheard && progress < 1) this.screen.sound(unheard);
      unheard = undefined;
      update(progress);
    });
  }
}
