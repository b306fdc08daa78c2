// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

/// A game's rules on chain, generated from its TypeScript. It holds no storage. Sets of seats are bit
/// masks, and every function reverts on bytes that are not a canonical encoding.
interface IReferee {
    /// `awaited` is empty once the game is over. Only then is `shares` set: 32 bits a seat, seat 0 lowest.
    function inspect(bytes calldata state) external view returns (uint256 awaited, uint256 out, uint256 shares);

    /// `reason` is zero for an accepted input. `resigning` says that another seat has resigned in this
    /// step. `circuit` counts from 1 in the terms' list of keys, and is 0 when no proof is needed.
    /// `signals` leaves out the binding, which the verifier puts first.
    function check(bytes32 channel, bytes calldata state, uint256 seat, bytes calldata input, bool resigning)
        external
        view
        returns (bytes32 reason, bool resigns, uint256 circuit, uint256[] memory signals);

    /// `inputs` is by seat: checked where awaited, otherwise empty.
    function step(bytes calldata state, bytes[] calldata inputs) external view returns (bytes memory next);

    function forfeit(bytes calldata state, uint256 seats) external view returns (bytes memory next);
}
