import { expect, onTestFinished, test, vi } from 'vitest';
import { accessOf, connectChain, WINDOWS } from '../../channel/index.ts';
import { blank, encode } from '../../src/index.ts';
import chips from './chips/rules.ts';
import { STAKE as stake, useDevnet } from './devnet.ts';
import { seatTwo } from './platform.ts';

const devnet = useDevnet();

/** Ben's client is gone, and his account opens a dispute at turn 1, in which he is to move. */
async function bensDispute(annsParts = {}) {
  const [ann, ben] = [await devnet.player(annsParts), await devnet.player()];
  const { host, guest } = await seatTwo(ann.client, ben.client, { game: 'chips', stake });
  const [session] = host.sessions;
  await session.play(true);
  await session.until(({ turn }) => turn === 1);
  const { terms, identity } = guest.sessions[0].record;
  await ben.client.close();
  const port = connectChain({ rpcUrl: accessOf(devnet.base.server).rpc }).port({
    terms,
    keys: [],
    account: identity.account,
  });
  const { epoch, turn, state, signatures } = (await session.log()).findLast(({ type }) => type === 'step');
  await port.send({ call: 'dispute', epoch, turn, state, signatures, leaves: [] });
  const input = encode(chips.stepInput, { ...blank(chips.stepInput), input: true });
  const move = (last) => port.send({ call: 'play', epoch, turn, state, seat: 1, input, last });
  return { host, session, port, move };
}

test('the step after the last input is left to its mover for a minute, and then taken', async () => {
  const { host, session, port, move } = await bensDispute();
  await devnet.pass(WINDOWS.live.refuteWindow, host);
  await devnet.pass(100, host);
  await move(false);
  await devnet.pass(0, host);
  await devnet.pass(20, host);
  expect((await port.read()).dispute).toMatchObject({ turn: 1, lastMover: 1 });
  await devnet.pass(41, host);
  await session.until(({ turn }) => turn === 2);
});

test('a step on chain on which a client’s rules throw is adopted, and play goes on', async () => {
  const step = (state, inputs) => {
    if (state.passes === 1) throw new Error('Broken');
    return chips.step(state, inputs);
  };
  const { host, session, move } = await bensDispute({ loadKit: async () => ({ game: { ...chips, step } }) });
  await devnet.pass(WINDOWS.live.refuteWindow, host);
  await move(true);
  await devnet.pass(0, host);
  expect(session.view).toMatchObject({ turn: 2, canChoose: true, failure: undefined });
});

test('a tab that ticks once a minute reads the chain at each tick', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const [ann, ben] = [await devnet.player(), await devnet.player()];
  const ticking = globalThis.setTimeout(function tick() {
    vi.advanceTimersByTime(1000);
    ticking.refresh();
  }, 300);
  const { host } = await seatTwo(ann.client, ben.client, { stake }).finally(() => clearTimeout(ticking));
  const [session] = host.sessions;
  const now = vi.spyOn(Date, 'now');
  onTestFinished(() => now.mockRestore());
  for (let minute = 1; minute <= 3; minute++) {
    const { chainTime } = session.view;
    await devnet.server.advanceTime(60);
    now.mockReturnValue(Date.now() + 60_000);
    vi.advanceTimersByTime(1000);
    await session.until((view) => view.chainTime >= chainTime + 60);
  }
});
