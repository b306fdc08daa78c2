// The view with no channel behind it: the engine seals, reveals and rolls, and bots hold the other seats.
import '../../../web/styles/base.css';
import bot from '../../../games/empires/bot.ts';
import game from '../../../games/empires/rules.ts';
import secrets from '../../../games/empires/secrets.ts';
import empiresView from '../../../games/empires/view.ts';
import { knowledgeOf, prepareAutomatic, prepareChoice } from '../../../src/engine/prepare.ts';
import { awaitedSeats, stepKind } from '../../../src/engine/steps.ts';
import { openingPosition, playStep, seatList, seededEntropy, seededRandom } from '../../../src/index.ts';

/** Bots play the first `rounds` rounds for the viewer too. */
async function open({ options, seats = 2, rounds = 0, reducedMotion = false, theme = 'light', seed = 1 }) {
  const [entropy, random] = [seededEntropy(seed), seededRandom(seed)];
  const kept = new Map();
  const history = [];
  const table = {
    position: openingPosition(game, options, seats),
    viewer: 0,
    /** While set, the bots keep the viewer's sealed plan waiting. */
    isHeld: false,
    sealed: undefined,
    /** The other seats' plan, in place of the bots'. */
    others: undefined,
    choices: [],
    hints: [],
    shown: Promise.resolve(),
    show,
    runOn,
    forfeit,
    reload,
  };
  const standpoint = (seat) => ({
    kit: { game, secrets },
    channel: 1n,
    position: table.position,
    seat,
    secrets: kept,
  });
  const isSealing = () =>
    awaitedSeats(game, table.position) !== 0 && stepKind(game, table.position) === 'seal';
  let view;

  function show(steps = []) {
    const { viewer, position, sealed } = table;
    if (!view) return;
    table.shown = view.show({
      state: position.state,
      turn: history.length,
      viewer,
      openings: seatList(15).map((seat) =>
        seat === viewer ? knowledgeOf(standpoint(seat)).opening : undefined,
      ),
      canChoose: isSealing() && !sealed && seatList(position.state.playing).includes(viewer),
      thinking: isSealing() ? awaitedSeats(game, position) & (sealed ? 14 : 15) : 0,
      steps,
      lastPlay: history.findLast(({ kind }) => kind === 'play'),
      lastReveal: history.findLast(({ kind }) => kind === 'reveal'),
      lastRoll: history.findLast(({ roll }) => roll !== undefined),
    });
  }

  function take(played) {
    history.push(played);
    Object.assign(table, { position: played.after, sealed: undefined });
    show([played]);
  }

  function step() {
    const inputs = [];
    for (const seat of seatList(awaitedSeats(game, table.position))) {
      const at = standpoint(seat);
      const plan = () => (seat === 0 ? table.sealed : table.others) || bot.choose(knowledgeOf(at), 3, random);
      const prepared = prepareAutomatic(at, entropy) ?? prepareChoice(at, plan(), entropy);
      for (const { commitment, bytes } of prepared.secrets) kept.set(commitment, bytes);
      inputs[seat] = prepared.input;
    }
    take(playStep(game, table.position, inputs));
  }

  function runOn() {
    do step();
    while (awaitedSeats(game, table.position) !== 0 && !isSealing());
  }

  async function reload() {
    view.destroy();
    view = await empiresView.mount(host);
    show();
  }

  function forfeit(gone) {
    take(playStep(game, table.position, [], gone));
  }

  async function play(plan) {
    table.choices.push(plan);
    table.sealed = plan;
    show();
    if (!table.isHeld) setTimeout(runOn);
    return true;
  }

  for (let round = 0; round <= rounds; round++) runOn();
  await new Promise((resume) => setTimeout(resume));
  document.documentElement.dataset.theme = theme;
  const element = document.querySelector('main');
  element.style.cssText = 'position:fixed;inset:0;background:var(--table-near)';
  const host = {
    element,
    options,
    seats: [],
    reducedMotion,
    play,
    hint: (text) => table.hints.push(text),
    sound: () => undefined,
  };
  view = await empiresView.mount(host);
  show();
  Object.assign(window, { table, view });
  await table.shown;
}

Object.assign(window, { openTable: open });
