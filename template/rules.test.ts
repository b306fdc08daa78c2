import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playScript } from 'countersign';
import game from './rules.ts';

const mark = (row: number, column: number) => ({ input: { row, column } });

test('a full row wins', () => {
  const steps = [mark(0, 0), mark(1, 0), mark(0, 1), mark(1, 1), mark(0, 2)];
  assert.deepEqual(playScript(game, { steps }).winners, [0]);
});

test('a square is marked only once', () => {
  const steps = [mark(1, 1), mark(1, 1)];
  assert.deepEqual(playScript(game, { steps }).refused, { at: 1, reason: 'taken' });
});
