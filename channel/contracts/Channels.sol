// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

import {Table} from "./Terms.sol";

/// @title What the adjudicator remembers of each channel, and what it announces
abstract contract Channels {
    using Table for bytes;

    enum Phase {
        OffChain,
        Disputed,
        Closed
    }

    enum Ending {
        Settled,
        Adjudicated,
        Abandoned
    }

    /// @dev Everything before `stateHash` shares one slot, the only one that a game without a dispute touches.
    struct Channel {
        Phase phase;
        uint8 paid;
        /// Seats recorded as out at a resume.
        uint8 out;
        /// What the referee says of the state on chain. Both are empty if it failed to say.
        uint8 awaited;
        uint8 outInState;
        /// Who has played in the current step, and whether one of them resigned.
        uint8 answered;
        bool resigning;
        uint32 epoch;
        uint32 turn;
        uint40 refuteEnds;
        uint40 moveEnds;
        /// The block of the latest event, and the number of events modulo 2^16.
        uint40 lastBlock;
        uint16 events;
        /// The state in dispute or, off chain, the one that this epoch resumed from.
        bytes32 stateHash;
        bytes32[4] inputHashes;
        uint256[4] owed;
    }

    mapping(bytes32 id => Channel) internal _channels;

    // `previous` is the block of the channel's event before this one, or zero. A client follows these links, and
    // so never searches a range of blocks. Indexing more than the channel would only cost gas.
    // solhint-disable gas-indexed-events
    event Deposited(bytes32 indexed id, uint40 previous, uint8 seat);
    event Refunded(bytes32 indexed id, uint40 previous, uint8 seat);
    event Disputed(bytes32 indexed id, uint40 previous, uint32 turn, bytes state, uint40 refuteEnds, uint40 moveEnds);
    event Played(bytes32 indexed id, uint40 previous, uint8 seat, bytes input, bytes proof);
    event Stepped(bytes32 indexed id, uint40 previous, uint8 timedOut, bytes state, uint40 moveEnds);
    event Resumed(bytes32 indexed id, uint40 previous, uint8 out);
    event Closed(bytes32 indexed id, uint40 previous, Ending ending, uint128 shares);
    event Owed(bytes32 indexed id, uint40 previous, uint8 seat, uint256 amount);
    event Withdrawn(bytes32 indexed id, uint40 previous, uint8 seat);
    // solhint-enable gas-indexed-events

    error AlreadyClosed();
    error NotFunded();
    error NoSuchSeat();
    error WrongEpoch();
    error TooEarly();
    error TooLate();
    error NoConsent(uint256 seat);
    error TooLittleGas();

    /// @notice All that a client polls: where a channel's events end, as of which block and time.
    function status(bytes32 id) external view returns (uint40 lastBlock, uint16 events, uint40 head, uint40 time) {
        Channel storage channel = _channels[id];
        return (channel.lastBlock, channel.events, uint40(block.number), uint40(block.timestamp));
    }

    /// @dev Called once for each event.
    function _link(Channel storage channel) internal returns (uint40 previous) {
        previous = channel.lastBlock;
        unchecked {
            (channel.lastBlock, channel.events) = (uint40(block.number), channel.events + 1);
        }
    }

    function _requireLive(Channel storage channel, bytes calldata table, uint256 epoch) internal view {
        require(channel.phase != Phase.Closed, AlreadyClosed());
        require(_isFunded(channel, table), NotFunded());
        require(channel.epoch == epoch, WrongEpoch());
    }

    function _isFunded(Channel storage channel, bytes calldata table) internal view returns (bool) {
        return channel.paid == table.everyone() || table.stake() == 0;
    }

    /// @dev A call gets at most 63/64 of the gas that is left, so a sender could starve a sound callee. A failure
    /// therefore counts only if there was gas, beforehand, for the whole allowance and for the call's own cost.
    function _requireAllowanceGiven(uint256 gasBefore, uint256 allowance) internal pure {
        require(gasBefore >= (allowance * 64) / 63 + 20_000, TooLittleGas());
    }
}
