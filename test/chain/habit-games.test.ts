import { test } from 'vitest';
import { ALL_HABITS } from '../support/provider.ts';
import { disputeToTheEnd, playToTheEnd } from '../support/public-chain.ts';

test.concurrent('a staked game is paid out through a provider that has every habit', () =>
  playToTheEnd(ALL_HABITS));

test.concurrent('a dispute is won through a provider that has every habit', () =>
  disputeToTheEnd(ALL_HABITS));
