// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

import {Digests} from "./Digests.sol";
import {Ed25519} from "./Ed25519.sol";
import {IReferee} from "./IReferee.sol";
import {Stakes} from "./Stakes.sol";
import {Rules, Table, has} from "./Terms.sol";

/// A state and its place in the game. A call names one, and so can't land on a later turn.
struct At {
    uint32 epoch;
    uint32 turn;
    bytes state;
}

/// @title Opening, raising and leaving a dispute
abstract contract Disputes is Stakes {
    using Table for bytes;

    uint256 private constant INSPECT_GAS = 2_000_000;
    uint256 private constant ABANDON_DELAY = 7 days;
    uint256 private constant ABANDON_WINDOWS = 10;
    uint256 private constant ONE_SHARE_EACH = 1 | (1 << 32) | (1 << 64) | (1 << 96);

    error NotASeat();
    error StaleTurn();
    error NotInDispute();
    error WrongState();

    /// @notice Opens a dispute, or raises it to a later turn.
    /// @param signatures By seat: a hinted ed25519 signature, a Leave, or nothing for the sender and for a seat
    /// recorded as out. The state that the epoch resumed from needs none.
    function dispute(bytes calldata table, Rules calldata rules, At calldata at, bytes[] calldata signatures)
        external
    {
        bytes32 id = table.idWith(rules);
        Channel storage channel = _channels[id];
        _requireLive(channel, table, at.epoch);
        bytes32 stateHash = keccak256(at.state);
        bool needsSignatures = true;
        if (channel.phase == Phase.Disputed) {
            require(block.timestamp < channel.refuteEnds, TooLate());
            require(at.turn > channel.turn, StaleTurn());
        } else {
            require(_seatsOfSender(table) & ~uint256(channel.out) != 0, NotASeat());
            if (at.epoch != 0 && at.turn <= channel.turn) {
                require(at.turn == channel.turn && stateHash == channel.stateHash, StaleTurn());
                needsSignatures = false;
            }
            channel.phase = Phase.Disputed;
            channel.refuteEnds = uint40(block.timestamp) + rules.refuteWindow;
            channel.moveEnds = channel.refuteEnds + rules.moveWindow;
        }
        (channel.turn, channel.stateHash) = (at.turn, stateHash);
        if (needsSignatures) _requireCosigned(id, table, rules.keys, signatures);
        emit Disputed(id, _link(channel), at.turn, at.state, channel.refuteEnds, channel.moveEnds);
        // A broken referee must not keep the dispute from opening, since `abandon` needs one.
        _inspect(id, table, rules.referee, at.state);
    }

    /// @notice Starts the next epoch off chain, from the state that the chain holds.
    /// @param signatures By seat: its signature on the Resume, or nothing for the sender and for a seat that is out.
    function resume(bytes calldata table, At calldata at, bytes[] calldata signatures) external {
        bytes32 id = table.id();
        Channel storage channel = _forcedPlayAt(id, table, at);
        require(block.timestamp < channel.moveEnds, TooLate());
        uint8 out = channel.out | channel.outInState;
        uint256 excused = out | _seatsOfSender(table);
        bytes32 digest = Digests.resume(id, at.epoch, at.turn, channel.stateHash);
        for (uint256 seat = 0; seat < table.seats(); ++seat) {
            if (has(excused, seat)) continue;
            require(Digests.isSignedBy(digest, signatures[seat], table.account(seat)), NoConsent(seat));
        }
        (channel.phase, channel.epoch, channel.out) = (Phase.OffChain, at.epoch + 1, out);
        (channel.answered, channel.resigning) = (0, false);
        emit Resumed(id, _link(channel), out);
    }

    /// @notice Returns the stakes of a dispute that has long stood still: the way out of a broken referee.
    function abandon(bytes calldata table, Rules calldata rules) external {
        bytes32 id = table.idWith(rules);
        Channel storage channel = _channels[id];
        require(channel.phase == Phase.Disputed, NotInDispute());
        uint256 delay = ABANDON_DELAY + ABANDON_WINDOWS * (uint256(rules.refuteWindow) + rules.moveWindow);
        require(block.timestamp >= channel.moveEnds + delay, TooEarly());
        _close(id, table, Ending.Abandoned, ONE_SHARE_EACH >> (32 * (4 - table.seats())));
    }

    /// @dev Records who owes an input in this state, or pays out if the game is over. Returns false, with nobody
    /// awaited, if the referee fails or answers nonsense. The call is static, and its answer has a fixed size.
    function _inspect(bytes32 id, bytes calldata table, address referee, bytes memory state) internal returns (bool) {
        bytes memory question = abi.encodeCall(IReferee.inspect, (state));
        uint256[3] memory answer;
        bool sound;
        uint256 gasBefore = gasleft();
        assembly ("memory-safe") {
            sound := staticcall(INSPECT_GAS, referee, add(question, 32), mload(question), answer, 96)
            sound := and(sound, eq(returndatasize(), 96))
        }
        (uint256 awaited, uint256 out, uint256 shares) = (answer[0], answer[1], answer[2]);
        sound = sound && (awaited | out) <= table.everyone() && (awaited != 0 || table.canSplitBy(shares));
        if (!sound) {
            _requireAllowanceGiven(gasBefore, INSPECT_GAS);
            (awaited, out) = (0, 0);
        }
        Channel storage channel = _channels[id];
        (channel.awaited, channel.outInState) = (uint8(awaited), uint8(out));
        if (sound && awaited == 0) _close(id, table, Ending.Adjudicated, shares);
        return sound;
    }

    /// @dev Requires that `at` is what the chain holds, and that nothing can refute it any more.
    function _forcedPlayAt(bytes32 id, bytes calldata table, At calldata at)
        internal
        view
        returns (Channel storage channel)
    {
        channel = _channels[id];
        _requireLive(channel, table, at.epoch);
        require(channel.phase == Phase.Disputed, NotInDispute());
        require(block.timestamp >= channel.refuteEnds, TooEarly());
        require(at.turn == channel.turn && keccak256(at.state) == channel.stateHash, WrongState());
    }

    /// @dev Checks the signatures on the state that the channel has just been given.
    function _requireCosigned(bytes32 id, bytes calldata table, bytes32[] calldata keys, bytes[] calldata signatures)
        private
        view
    {
        Channel storage channel = _channels[id];
        uint256 excused = channel.out | _seatsOfSender(table);
        bytes32 digest = Digests.state(id, channel.epoch, channel.turn, channel.stateHash);
        for (uint256 seat = 0; seat < keys.length; ++seat) {
            if (has(excused, seat)) continue;
            bytes calldata signature = signatures[seat];
            bool consents = signature.length == Digests.LEAVE_LENGTH
                ? Digests.hasLeft(id, seat, table.account(seat), signature, channel.turn)
                : Ed25519.verify(keys[seat], digest, signature);
            require(consents, NoConsent(seat));
        }
    }

    function _seatsOfSender(bytes calldata table) private view returns (uint256 seats) {
        for (uint256 seat = 0; seat < table.seats(); ++seat) {
            if (table.account(seat) == msg.sender) seats |= 1 << seat;
        }
    }
}
