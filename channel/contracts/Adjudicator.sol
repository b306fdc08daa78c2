// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

import {At, Disputes} from "./Disputes.sol";
import {Groth16} from "./Groth16.sol";
import {IReferee} from "./IReferee.sol";
import {Rules, Table, has} from "./Terms.sol";

/// @title Holds the stakes of every game, and finishes any of them by its referee
/// @notice It has no owner and no upgrade path. This file adds forced play to `Stakes` and `Disputes`.
/// @dev Every call to a referee is static, and one that fails here reverts the transaction. So neither a hostile
/// referee nor a sender who is short of gas can make anything count against a seat.
contract Adjudicator is Disputes {
    using Table for bytes;

    /// A seat's input to a step. `key` is the verifying key of its proof, if it needs one.
    struct Move {
        uint8 seat;
        bytes input;
        bytes proof;
        bytes key;
    }

    /// What `play` does once the input is recorded. `MustAdvance` is for estimating the gas of `TryAdvance`, which
    /// succeeds with too little.
    enum Then {
        Wait,
        TryAdvance,
        MustAdvance
    }

    /// @dev The order of BN254's groups.
    uint256 private constant FIELD = 21888242871839275222246405745257275088548364400416034343698204186575808495617;

    error NotAwaited();
    error Refused(bytes32 reason);
    error WrongKey();
    error BadProof();
    error WrongInputs();
    error StillAwaited();
    error NobodyLate();
    error RefereeFailed();

    /// @notice Checks and records an awaited seat's input.
    /// @param inputs As for `advance`, and empty with `Then.Wait`.
    function play(
        bytes calldata table,
        Rules calldata rules,
        At calldata at,
        Move calldata move,
        Then then,
        bytes[] calldata inputs
    ) external {
        bytes32 id = table.idWith(rules);
        Channel storage channel = _forcedPlayAt(id, table, at);
        require(block.timestamp < channel.moveEnds, TooLate());
        require(has(channel.awaited & ~channel.answered, move.seat), NotAwaited());
        require(msg.sender == table.account(move.seat), NotYourSeat());
        if (_check(id, rules, at.state, move, channel.resigning)) channel.resigning = true;
        channel.answered |= uint8(1 << move.seat);
        channel.inputHashes[move.seat] = keccak256(move.input);
        emit Played(id, _link(channel), move.seat, move.input, move.proof);
        if (then == Then.Wait) return;
        // A call of its own, so that the input stands whatever becomes of the step.
        try this.advance(table, rules, at, inputs) {
            return;
        } catch {
            require(then == Then.TryAdvance, RefereeFailed());
        }
    }

    /// @notice Takes the step that every awaited seat has answered. It has no deadline, since nobody is late.
    /// @param inputs By seat: what it played, or nothing if it was not awaited.
    function advance(bytes calldata table, Rules calldata rules, At calldata at, bytes[] calldata inputs) external {
        bytes32 id = table.idWith(rules);
        Channel storage channel = _forcedPlayAt(id, table, at);
        uint256 awaited = channel.awaited;
        require(awaited != 0, RefereeFailed());
        require(channel.answered == awaited, StillAwaited());
        require(inputs.length == table.seats(), WrongInputs());
        for (uint256 seat = 0; seat < inputs.length; ++seat) {
            bytes calldata input = inputs[seat];
            bool matches = has(awaited, seat) ? keccak256(input) == channel.inputHashes[seat] : input.length == 0;
            require(matches, WrongInputs());
        }
        _moveTo(id, table, rules, IReferee(rules.referee).step(at.state, inputs), 0);
    }

    /// @notice Makes the seats that let the move window pass forfeit.
    function timeout(bytes calldata table, Rules calldata rules, At calldata at) external {
        bytes32 id = table.idWith(rules);
        Channel storage channel = _forcedPlayAt(id, table, at);
        require(block.timestamp >= channel.moveEnds, TooEarly());
        require(channel.awaited != 0, RefereeFailed());
        uint8 late = channel.awaited & ~channel.answered;
        require(late != 0, NobodyLate());
        _moveTo(id, table, rules, IReferee(rules.referee).forfeit(at.state, late), late);
    }

    function _moveTo(bytes32 id, bytes calldata table, Rules calldata rules, bytes memory next, uint8 timedOut)
        private
    {
        Channel storage channel = _channels[id];
        (channel.turn, channel.stateHash) = (channel.turn + 1, keccak256(next));
        (channel.answered, channel.resigning) = (0, false);
        channel.moveEnds = uint40(block.timestamp) + rules.moveWindow;
        emit Stepped(id, _link(channel), timedOut, next, channel.moveEnds);
        require(_inspect(id, table, rules.referee, next), RefereeFailed());
    }

    /// @dev Reverts unless the referee accepts the input and its proof holds. Returns whether the seat resigns.
    function _check(bytes32 id, Rules calldata rules, bytes calldata state, Move calldata move, bool resigning)
        private
        view
        returns (bool)
    {
        (bytes32 reason, bool resigns, uint256 circuit, uint256[] memory claimed) =
            IReferee(rules.referee).check(id, state, move.seat, move.input, resigning);
        require(reason == 0, Refused(reason));
        if (circuit == 0) {
            require(move.proof.length == 0, BadProof());
            return resigns;
        }
        require(keccak256(move.key) == rules.keyHashes[circuit - 1], WrongKey());
        uint256[] memory signals = new uint256[](claimed.length + 1);
        signals[0] = uint256(keccak256(abi.encode(id, move.seat))) % FIELD;
        for (uint256 i = 0; i < claimed.length; ++i) {
            signals[i + 1] = claimed[i];
        }
        require(Groth16.verify(move.key, move.proof, signals), BadProof());
        return resigns;
    }
}
