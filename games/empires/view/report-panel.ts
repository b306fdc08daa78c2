import { element } from '../../../src/view/dom.ts';
import { button, emblem, icon, rebuild } from './dom.ts';
import type { Happening } from './happenings.ts';
import { Panel, subject } from './panel.ts';

export interface ReportListener {
  /** Worked out when they are first wanted. */
  happenings(): readonly Happening[];
  replay(): void;
  /** Shows one on the map, or the present again. */
  review(happening: Happening | undefined): void;
  opened(): void;
}

/** The last round as a list, each line of which can be seen on the map. */
export class ReportPanel {
  readonly panel: Panel;
  private edition = 0;

  constructor(
    private readonly listener: ReportListener,
    canReplay: boolean,
  ) {
    const replay = (): void => {
      this.panel.close();
      listener.replay();
    };
    this.panel = new Panel(
      { action: 'report', icon: 'report', short: 'Report', label: 'Battle report' },
      (isOpen) => this.onToggle(isOpen),
      Object.assign(button('replay', replay, icon('replay'), 'Replay'), { hidden: !canReplay }),
    );
    this.panel.toggle.disabled = true;
  }

  /** Call it when there is another round to report, or none. */
  setRound(round: number | undefined): void {
    this.edition++;
    this.panel.heading.textContent = `Round ${(round ?? 0) + 1}`;
    this.panel.toggle.disabled = round === undefined;
    this.panel.close();
  }

  private onToggle(isOpen: boolean): void {
    this.review(undefined);
    if (!isOpen) return;
    this.listener.opened();
    rebuild(this.panel.list, this.edition, () => {
      const happenings = this.listener.happenings();
      const items = happenings.map((happening) => {
        const { kind, seat, what, how } = happening;
        const entry = button(
          'episode',
          () => this.review(happening, entry),
          emblem(seat),
          subject(what, how),
        );
        entry.dataset.result = kind;
        return element('li', '', entry);
      });
      const hasMarches = happenings.some(({ picture }) => picture.arrows.length > 0);
      return hasMarches ? items : [...items, element('li', 'empires-caption', 'Nobody marched.')];
    });
  }

  private review(happening: Happening | undefined, entry?: HTMLElement): void {
    for (const other of this.panel.list.querySelectorAll('button'))
      other.ariaCurrent = other === entry ? 'true' : null;
    this.listener.review(happening);
  }
}
