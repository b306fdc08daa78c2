// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

/// @title Groth16 verification on BN254, for any circuit
/// @dev Points are laid out as the precompiles take them (EIP-196, EIP-197): 64 bytes in G1, and 128 in G2
/// with imaginary parts first. A key is alpha (G1), beta, gamma, delta (G2), and then IC[0..n] (G1) for n
/// signals. A proof is A (G1), B (G2), C (G1).
library Groth16 {
    /// @dev The base field's modulus: 36 t^4 + 36 t^3 + 24 t^2 + 6 t + 1 for t = 4965661367192848881.
    uint256 private constant Q = 21888242871839275222246405745257275088696311157297823662689037894645226208583;
    /// @dev The order of the groups, and so the signals' modulus: Q - 6 t^2.
    uint256 private constant R = 21888242871839275222246405745257275088548364400416034343698204186575808495617;

    uint256 private constant PROOF_LENGTH = 256;
    uint256 private constant KEY_GAMMA = 192;
    uint256 private constant KEY_DELTA = 320;
    uint256 private constant KEY_IC = 448;

    uint256 private constant EC_ADD = 6;
    uint256 private constant EC_MUL = 7;
    uint256 private constant EC_PAIRING = 8;

    /// @notice Whether `proof` proves the circuit of `key` for these public signals. The caller vouches for the key.
    /// @dev The precompiles refuse a coordinate at or above Q, a point off its curve, and a G2 point outside the
    /// subgroup. One that refuses keeps all the gas that it was given, and one that lacks gas looks the same,
    /// so a caller should revert on false and never hold it against a seat. The gas is not capped, since a
    /// chain that raised the precompiles' price would then refuse every proof.
    function verify(bytes calldata key, bytes calldata proof, uint256[] memory signals)
        internal
        view
        returns (bool valid)
    {
        if (proof.length != PROOF_LENGTH || key.length != KEY_IC + 64 * (signals.length + 1)) return false;
        assembly ("memory-safe") {
            // The four pairs of e(-A, B) e(alpha, beta) e(X, gamma) e(C, delta) = 1, at 192 bytes each.
            let pairs := mload(0x40)
            calldatacopy(pairs, proof.offset, 192)
            calldatacopy(add(pairs, 192), key.offset, KEY_GAMMA)

            // No honest proof has a point at infinity, which is all zeros. G1 has odd order, so no other
            // point of it has y = 0. A's y is the one coordinate that no precompile sees as it was sent.
            let y := mload(add(pairs, 32))
            let b := or(
                or(mload(add(pairs, 64)), mload(add(pairs, 96))),
                or(mload(add(pairs, 128)), mload(add(pairs, 160)))
            )
            valid := and(and(gt(y, 0), lt(y, Q)), and(gt(b, 0), gt(calldataload(add(proof.offset, 224)), 0)))
            mstore(add(pairs, 32), sub(Q, y))

            // X = IC[0] + the sum of [signal i]IC[i + 1]. Each term is made just after X, where gamma goes later.
            let x := add(pairs, 384)
            let term := add(x, 64)
            let ic := add(key.offset, KEY_IC)
            calldatacopy(x, ic, 64)
            let last := add(signals, shl(5, mload(signals)))
            for { let at := signals } and(valid, lt(at, last)) {} {
                at := add(at, 32)
                ic := add(ic, 64)
                calldatacopy(term, ic, 64)
                mstore(add(term, 64), mload(at))
                // The precompile reduces its scalar, which would let one proof stand for s and for s + R.
                valid := lt(mload(at), R)
                if valid { valid := staticcall(gas(), EC_MUL, term, 96, term, 64) }
                if valid { valid := staticcall(gas(), EC_ADD, x, 128, x, 64) }
            }

            if valid {
                calldatacopy(term, add(key.offset, KEY_GAMMA), 128)
                calldatacopy(add(pairs, 576), add(proof.offset, 192), 64)
                calldatacopy(add(pairs, 640), add(key.offset, KEY_DELTA), 128)
                // Clearing the answer's place first makes a chain without the precompile refuse.
                mstore(0, 0)
                valid := staticcall(gas(), EC_PAIRING, pairs, 768, 0, 32)
                valid := and(valid, eq(mload(0), 1))
            }
        }
    }
}
