// A page of one's own, with a stored game of Empires whose two seats are both here. It shows seat 0.
import { zeroAddress, zeroHash } from 'viem';
import { createClient, openBrowserStore, showSession, webEd25519 } from '../../../../channel/index.ts';
import guide from '../../../../games/empires/guide.ts';
import { emptyPlan } from '../../../../games/empires/plan.ts';
import game from '../../../../games/empires/rules.ts';
import secrets from '../../../../games/empires/secrets.ts';
import ownView from '../../../../games/empires/view.ts';
import { generalView } from '../../../../src/general/view.ts';
import { loadBrowserProver } from '../../../../src/proving/index.ts';

const draftsOf = (seat: number) => ({
  save: (draft: unknown) => sessionStorage.setItem(`draft/${seat}`, JSON.stringify(draft)),
  load: () => JSON.parse(sessionStorage.getItem(`draft/${seat}`) ?? 'null'),
});

async function sitDown({ isGeneral = false }) {
  const client = createClient({
    manifest: {
      version: 1,
      adjudicator: { address: zeroAddress, codeHash: zeroHash },
      libraries: [],
      games: {},
    },
    store: await openBrowserStore(),
    ed25519: await webEd25519(),
    WebSocket,
    loadKit: async () => ({ game, secrets }),
    loadProver: () => loadBrowserProver(game),
  });
  const [stored] = await client.list();
  const table = stored
    ? await client.reopen(stored.id, { takeOver: true })
    : await client.host({ game: game.name, seats: ['me', 'me'], name: ['Ann', 'Ben'] });
  await table.until(({ phase }) => phase === 'playing');
  const element = document.querySelector('main');
  element.style.cssText = 'position: relative; height: 40rem';
  const view = isGeneral ? generalView({ game, secrets }) : ownView;
  const onMessage = (text: string) => Object.assign(document, { title: text });
  await showSession(table.sessions[0], { element, game, guide, view, draftsOf, onMessage });

  /** Hides one troop, and does nothing else. */
  function seal(seat: number) {
    const session = table.sessions[seat];
    const own = session.view.position.state.territories.findIndex(({ owner }) => owner === seat);
    const plan = emptyPlan();
    return session.play({ ...plan, hide: plan.hide.with(own, 1) });
  }
  const isPlanning = (round: number) =>
    table.sessions.every(({ view }) => view.canChoose && view.position.state.round === round);
  Object.assign(window, { seal, isPlanning });
}

// The test says when to begin, once the keys can be fetched.
Object.assign(window, { openTable() {}, sitDown });
