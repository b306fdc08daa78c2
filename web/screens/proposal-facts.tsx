import { Fragment, type VNode } from 'preact';
import type { Proposal } from '../../channel/index.ts';
import { duration, ether, isLive, timeControlText, visitsText } from '../../channel/index.ts';
import type { Title } from '../platform/catalogue.ts';
import { clockText } from './clock-field.tsx';
import { optionLabel, optionText } from './option-fields.tsx';

export function ProposalFacts({
  title: { guide, game },
  proposal,
  seats,
}: {
  title: Title;
  proposal: Proposal;
  seats: number;
}): VNode {
  const { stake, moveWindow, refuteWindow, options, clock } = proposal;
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
      <dt>Pace</dt>
      <dd>
        {clock ? `${timeControlText(clock)}: ${clockText(clock)}` : `${duration(moveWindow)} a move`}
        {stake > 0n && `, and ${duration(refuteWindow)} more to come back if you are away`}
        {!isLive(proposal) && `. ${visitsText(game, seats)}`}
      </dd>
      {Object.entries(options).map(([name, value]) => (
        <Fragment key={name}>
          <dt>{optionLabel(guide, name)}</dt>
          <dd>{optionText(guide, name, value)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
