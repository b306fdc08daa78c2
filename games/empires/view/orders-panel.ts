import { element } from '../../../src/view/dom.ts';
import { sum } from '../fog.ts';
import { countOf, listOf, placesOf } from '../words.ts';
import { button, icon, rebuild } from './dom.ts';
import type { Draft } from './draft.ts';
import { tellMarch, tellPrecedence } from './draft-words.ts';
import { Panel, subject } from './panel.ts';

export interface OrdersListener {
  choose(rank: number): void;
  opened(): void;
}

/** The viewer's whole plan, in the order in which it will be carried out. */
export class OrdersPanel {
  readonly panel = new Panel(
    { action: 'orders', icon: 'orders', short: 'Orders', label: 'My orders' },
    (isOpen) => isOpen && this.listener.opened(),
  );

  constructor(private readonly listener: OrdersListener) {
    this.panel.heading.textContent = 'My orders';
  }

  /** With no draft it is emptied, since the device may be changing hands. */
  update(draft: Draft | undefined): void {
    const { panel } = this;
    if (!draft) panel.close();
    panel.toggle.hidden = !draft;
    rebuild(
      panel.list,
      draft
        ? [
            draft.known.seat,
            draft.plan,
            draft.forecast.marches,
            draft.known.state.playing,
            draft.known.state.round,
          ]
        : [],
      () => (draft ? this.itemsOf(draft) : []),
    );
    for (const [rank, entry] of panel.list.querySelectorAll('button').entries())
      entry.ariaCurrent = rank === draft?.rank ? 'true' : null;
  }

  private itemsOf(draft: Draft): HTMLElement[] {
    const { plan, forecast, known } = draft;
    const placings = [
      { verb: 'Deploy', sign: icon('plus'), troops: plan.deploy },
      { verb: 'Hide', sign: icon('ghost'), troops: plan.hide },
    ]
      .filter(({ troops }) => sum(troops) > 0)
      .map(({ verb, sign, troops }) =>
        element(
          'li',
          'empires-caption',
          sign,
          subject(`${verb} ${countOf(sum(troops), 'troop')}`, listOf(placesOf(known.state, troops))),
        ),
      );
    const marches = forecast.marches.map(({ troops }, rank) => {
      const { route, outlook } = tellMarch(draft, rank);
      const number = element('b', 'empires-number', String(rank + 1));
      const line = subject(route, `${countOf(troops, 'troop')} · ${outlook}`);
      return element(
        'li',
        '',
        button('order', () => this.listener.choose(rank), number, ' ', line),
      );
    });
    const items = [...placings, ...marches];
    return [
      ...(items.length > 0 ? items : [element('li', 'empires-caption', 'No orders yet.')]),
      element('li', 'empires-caption empires-footnote', tellPrecedence(known)),
    ];
  }
}
