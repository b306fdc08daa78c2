import type { Script, ScriptStep } from '../../src/index.ts';

export const HEADLINES = {
  throws: 'The rules throw',
  nondeterministic: 'The rules are not deterministic',
  'outside-schema': 'A state is outside its schema',
  'no-legal-input': 'A seat has no legal input',
  moves: 'The list of moves does not fit check',
  endless: 'A game does not end',
  shares: 'The shares do not add up',
  'out-with-share': 'A seat that is out has a share',
  'out-awaited': 'An awaited seat is not playing',
  'out-returns': 'A seat comes back after it was out',
  'idle-forfeit': 'A forfeit neither ends the game nor puts the seat out',
  'broken-seal': "A forfeit makes another seat's sealed input illegal",
  secrets: 'The secrets do not fit the rules',
  witness: 'A circuit refuses the witness that secrets.ts gives',
  referee: 'The referee differs from TypeScript',
  gas: 'The referee needs more gas than it gets',
  compile: 'The rules do not compile',
} as const;

export type FaultKind = keyof typeof HEADLINES;

export interface Fault {
  readonly kind: FaultKind;
  readonly message: string;
  /** Missing where no game is needed to show it. */
  readonly script?: Script;
}

/** Ends a trial game at a fault. `step` is for a fault in an input that was only being considered. */
export class Found extends Error {
  readonly kind: FaultKind;
  readonly step?: ScriptStep;

  constructor(kind: FaultKind, message: string, step?: ScriptStep) {
    super(message);
    this.kind = kind;
    this.step = step;
  }
}
