import { Fragment, type VNode } from 'preact';
import type { Proposal } from '../../channel/index.ts';
import { duration, ether } from '../../channel/index.ts';
import type { Guide } from '../../src/index.ts';
import { optionLabel, optionText } from './option-fields.tsx';

export function ProposalFacts({
  guide,
  proposal,
  seats,
}: {
  guide: Guide;
  proposal: Proposal;
  seats: number;
}): VNode {
  const { stake, chainId, moveWindow, refuteWindow, options } = proposal;
  return (
    <dl class="facts">
      <dt>Stake</dt>
      <dd>
        {stake > 0n ? (
          <>
            <strong>{ether(stake)}</strong> each, for a pot of {ether(stake * BigInt(seats))}
          </>
        ) : (
          'None'
        )}
      </dd>
      {chainId !== 0 && (
        <>
          <dt>Pace</dt>
          <dd>
            {duration(moveWindow)} a move, and {duration(refuteWindow)} to come back if the game is claimed
          </dd>
        </>
      )}
      {Object.entries(options).map(([name, value]) => (
        <Fragment key={name}>
          <dt>{optionLabel(guide, name)}</dt>
          <dd>{optionText(guide, name, value)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
