// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

// These contracts misbehave on purpose, in the very ways that these rules warn of.
// solhint-disable reason-string, gas-custom-errors, no-empty-blocks, no-complex-fallback, avoid-low-level-calls

/// A game whose state says what the referee answers, and how it misbehaves. The same seats are awaited in every
/// step. An input is one byte: 0 passes, 1 resigns, 2 abstains, 3 wins, and 4 passes with a proof of the signal
/// that follows it.
contract ScriptedReferee {
    enum Fault {
        None,
        InspectReverts,
        InspectLoops,
        InspectIsCostly,
        InspectWrites,
        StepReverts,
        StepLoops,
        StepIsCostly
    }

    struct State {
        uint256 awaited;
        uint256 out;
        uint256 shares;
        Fault fault;
        uint256 steps;
    }

    uint256 private _written;

    function inspect(bytes calldata state) external returns (uint256, uint256, uint256) {
        State memory game = abi.decode(state, (State));
        require(game.fault != Fault.InspectReverts);
        if (game.fault == Fault.InspectLoops) _work(type(uint256).max);
        if (game.fault == Fault.InspectIsCostly) _work(1_000_000);
        if (game.fault == Fault.InspectWrites) _written = 1;
        return (game.awaited, game.out, game.shares);
    }

    function check(bytes32, bytes calldata, uint256, bytes calldata input, bool resigning)
        external
        pure
        returns (bytes32 reason, bool resigns, uint256 circuit, uint256[] memory signals)
    {
        uint8 kind = uint8(input[0]);
        if (kind > 4) reason = "unknown-input";
        if (kind == 2 && !resigning) reason = "nobody-resigned";
        resigns = kind == 1;
        if (kind == 4) {
            (circuit, signals) = (2, new uint256[](1));
            signals[0] = uint256(bytes32(input[1:]));
        }
    }

    function step(bytes calldata state, bytes[] calldata inputs) external view returns (bytes memory) {
        State memory game = abi.decode(state, (State));
        require(game.fault != Fault.StepReverts);
        if (game.fault == Fault.StepLoops) _work(type(uint256).max);
        if (game.fault == Fault.StepIsCostly) _work(1_000_000);
        uint256 resigned;
        for (uint256 seat = 0; seat < inputs.length; ++seat) {
            if (inputs[seat].length == 0) continue;
            if (uint8(inputs[seat][0]) == 1) resigned |= 1 << seat;
            if (uint8(inputs[seat][0]) == 3) (game.awaited, game.shares) = (0, 1 << (32 * seat));
        }
        if (resigned != 0) return forfeit(state, resigned);
        ++game.steps;
        return abi.encode(game);
    }

    /// The last seat that is awaited wins. If none is left, those who left last share.
    function forfeit(bytes calldata state, uint256 seats) public pure returns (bytes memory) {
        State memory game = abi.decode(state, (State));
        uint256 left = game.awaited & ~seats;
        if (left != 0 && left & (left - 1) != 0) {
            (game.awaited, game.out) = (left, game.out | seats);
        } else {
            game.awaited = 0;
            for (uint256 seat = 0; seat < 4; ++seat) {
                game.shares |= (((left == 0 ? seats : left) >> seat) & 1) << (32 * seat);
            }
        }
        return abi.encode(game);
    }

    function _work(uint256 amount) private view {
        uint256 start = gasleft();
        while (start - gasleft() < amount) {}
    }
}

/// A payout address that does what it was last told to.
contract ScriptedReceiver {
    enum Mood {
        Accepts,
        Reverts,
        Loops,
        IsCostly,
        Reenters
    }

    Mood private _mood;
    bytes private _call;

    function behave(Mood mood, bytes calldata call) external {
        (_mood, _call) = (mood, call);
    }

    receive() external payable {
        Mood mood = _mood;
        require(mood != Mood.Reverts);
        uint256 start = gasleft();
        while (mood == Mood.Loops || (mood == Mood.IsCostly && start - gasleft() < 50_000)) {}
        if (mood == Mood.Reenters) {
            _mood = Mood.Accepts;
            // Only a named refusal will do, so that running out of gas can't pass for a guard.
            (bool entered, bytes memory error) = msg.sender.call(_call);
            require(!entered && error.length == 4);
        }
    }
}
