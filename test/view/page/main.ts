// One game's view with no channel behind it: both seats play here, by the rules alone.
import { awaitedSeats, stepKind } from '../../../src/engine/steps.ts';
import { blank, openingPosition, playStep, seatList, seededEntropy } from '../../../src/index.ts';

async function open({ name, options = {}, viewer, reducedMotion = false, state, openings, seed = 1 }) {
  const game = (await import(`../../../games/${name}/rules.ts`)).default;
  const secrets = name === 'zenet' ? (await import('../../../games/zenet/secrets.ts')).default : undefined;
  const entropy = seededEntropy(seed);
  const opening = openingPosition(game, options, 2);
  const table = {
    position: state ? { ...opening, phase: 'play', state: { ...opening.state, ...state } } : opening,
    openings: openings ?? [secrets?.nothing, secrets?.nothing],
    turn: 0,
    viewer,
    fogLifted: false,
    isStopped: false,
    refusesAll: false,
    /** While set, a choice waits for it, as it would for a slow peer. */
    gate: undefined,
    choices: [],
    hints: [],
    shown: Promise.resolve(),
    show,
    play,
    legalChoices: () =>
      secrets.choices({
        state: table.position.state,
        seat: awaited()[0],
        opening: table.openings[awaited()[0]],
      }),
  };
  const awaited = () => seatList(awaitedSeats(game, table.position));

  function show(steps = []) {
    const seat = table.viewer === 'nobody' ? undefined : (table.viewer ?? table.position.state.mover);
    table.shown = view.show({
      state: table.position.state,
      turn: table.turn,
      viewer: seat,
      openings: table.openings.map((own, owner) => (table.fogLifted || owner === seat ? own : undefined)),
      canChoose: awaited().includes(seat),
      thinking: awaitedSeats(game, table.position),
      isStopped: table.isStopped,
      steps,
    });
  }

  function step(inputs) {
    const played = playStep(game, table.position, inputs);
    table.position = played.after;
    table.turn++;
    show([played]);
  }

  function runOn() {
    while (awaited().length > 0 && stepKind(game, table.position) !== 'play') {
      step([0, 1].map(() => ({ ...blank(game.stepInput), secret: entropy() })));
    }
    const automatic = secrets?.automatic({ state: table.position.state });
    if (automatic) take(automatic);
  }

  function take(choice) {
    const [seat] = awaited();
    const known = { state: table.position.state, seat, opening: table.openings[seat] };
    const concealed = secrets ? secrets.conceal(known, choice, entropy) : { input: choice };
    const refused = concealed.refused ?? game.check(known.state, seat, concealed.input);
    if (refused) table.hints.push(refused);
    if (refused || table.refusesAll) return false;
    table.openings[seat] = concealed.opening;
    step(
      [0, 1].map((at) => (at === seat ? { ...blank(game.stepInput), input: concealed.input } : undefined)),
    );
    runOn();
    return true;
  }

  async function play(choice) {
    table.choices.push(choice);
    await table.gate;
    return take(choice);
  }

  const element = document.querySelector('main');
  element.style.cssText = 'position:fixed;inset:0;font-family:system-ui,sans-serif';
  const view = await (await import(`../../../games/${name}/view.ts`)).default.mount({
    element,
    options,
    seats: [
      { name: 'Cones', colour: '#17a8a0' },
      { name: 'Spools', colour: '#d2512f' },
    ],
    reducedMotion,
    play,
    hint: (text) => table.hints.push(text),
    sound: () => undefined,
  });
  show();
  runOn();
  Object.assign(window, { table, view });
  await table.shown;
}

Object.assign(window, { openTable: open });
