import { element } from '../../../src/view/dom.ts';
import type { Episode } from '../report.ts';
import { tellEpisode } from '../words.ts';
import { button, emblem, icon, iconButton, rebuild } from './dom.ts';

export interface ReportListener {
  /** The round's marches, worked out when they are first wanted. */
  episodes(): readonly Episode[];
  replay(): void;
  /** Shows one march on the map, or the present again. */
  review(episode: Episode | undefined): void;
}

/** The last round's marches as a list, each of which can be seen on the map. */
export class ReportPanel {
  readonly toggle = button(
    'report',
    () => this.setOpen(this.element.hidden),
    icon('report'),
    element('span', '', 'Report'),
  );
  readonly element = element('section', 'empires-report');
  private readonly heading = element('strong', 'empires-report-title');
  private readonly list = element('ol');
  private round: number | undefined;
  private edition = 0;

  constructor(
    private readonly listener: ReportListener,
    canReplay: boolean,
  ) {
    const replay = (): void => {
      this.close();
      listener.replay();
    };
    const replayButton = Object.assign(button('replay', replay, icon('replay'), 'Replay'), {
      hidden: !canReplay,
    });
    const closeButton = iconButton('close-report', 'close', 'Close the report', () => this.close());
    this.element.append(
      element('div', 'empires-report-head', this.heading, replayButton, closeButton),
      this.list,
    );
    this.element.ariaLabel = this.toggle.ariaLabel = 'Battle report';
    this.element.hidden = this.toggle.disabled = true;
    this.toggle.ariaExpanded = 'false';
  }

  /** Call it when there is another round to report, or none. */
  setRound(round: number | undefined): void {
    this.round = round;
    this.edition++;
    this.toggle.disabled = round === undefined;
    this.close();
  }

  close(): void {
    if (!this.element.hidden) this.setOpen(false);
  }

  private setOpen(isOpen: boolean): void {
    if (this.element.contains(document.activeElement)) this.toggle.focus({ preventScroll: true });
    this.element.hidden = !isOpen;
    this.toggle.ariaExpanded = String(isOpen);
    this.review(undefined);
    if (!isOpen) return;
    this.heading.textContent = `Round ${(this.round ?? 0) + 1}`;
    rebuild(this.list, this.edition, () => {
      const items = this.listener.episodes().map((episode) => {
        const [what, how] = tellEpisode(episode);
        const entry = button(
          'episode',
          () => this.review(episode, entry),
          emblem(episode.seat),
          element('span', 'empires-subject', element('span', '', what), ' ', element('small', '', how)),
        );
        entry.dataset.result = episode.result;
        return element('li', '', entry);
      });
      return items.length > 0 ? items : [element('li', 'empires-caption', 'Nobody marched.')];
    });
  }

  private review(episode: Episode | undefined, entry?: HTMLElement): void {
    for (const other of this.list.querySelectorAll('button'))
      other.ariaCurrent = other === entry ? 'true' : null;
    this.listener.review(episode);
  }
}
