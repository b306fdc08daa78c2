// Seeded scenarios, each with a list of actions, and the shortest list that still fails.
import fc from 'fast-check';

/** Each action comes with two numbers, which say who does it and how. */
export function drawActions(random, weights, length) {
  const below = (limit) => Math.floor(random() * limit);
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return Array.from({ length }, () => {
    let left = random() * total;
    for (const [action, weight] of weights) {
      left -= weight;
      if (left < 0) return [action, below(12), below(1000)];
    }
    return ['flow', 0, 0];
  });
}

/** Smaller scenarios to try: with runs of actions left out, from long runs to single ones. */
function* smallerThan(scenario) {
  const { actions } = scenario;
  for (let run = actions.length; run > 0; run >>= 1) {
    for (let at = 0; at < actions.length; at += run)
      yield new fc.Value({ ...scenario, actions: actions.toSpliced(at, run) }, undefined);
  }
}

export function findFailure(scenarioOf, simulate, { games, seed }) {
  class Scenarios extends fc.Arbitrary {
    generate = (source) => new fc.Value(scenarioOf(`${source.nextInt()} ${source.nextInt()}`), undefined);
    canShrinkWithoutContext = () => false;
    shrink = (scenario) => new fc.Stream(smallerThan(scenario));
  }
  const details = fc.check(
    fc.property(new Scenarios(), (scenario) => void simulate(scenario)),
    { numRuns: games, seed },
  );
  return details.failed
    ? { games: details.numRuns, error: details.errorInstance, scenario: details.counterexample[0] }
    : undefined;
}
