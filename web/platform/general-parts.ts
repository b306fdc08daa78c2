// A module of its own, so that only a game that leaves a part out downloads the general one.
export { defineGuide, generalBot, generalNotation } from '../../src/index.ts';
