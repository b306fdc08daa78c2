// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

import {Ed25519, Sha512} from "../../channel/contracts/Ed25519.sol";

/// @title Calls Ed25519 as the adjudicator does
contract Ed25519Harness {
    function verify(bytes32 key, bytes32 digest, bytes calldata hintedSignature)
        external
        view
        returns (bool valid, uint256 gasUsed)
    {
        uint256 before = gasleft();
        valid = Ed25519.verify(key, digest, hintedSignature);
        gasUsed = before - gasleft();
    }
}

/// @title Runs the same compression function and curve code on messages of any length
contract Ed25519MessageHarness {
    function verifyMessage(bytes32 key, bytes calldata message, bytes calldata hintedSignature)
        external
        pure
        returns (bool)
    {
        (uint256 high, uint256 low) = sha512(bytes.concat(hintedSignature[:32], key, message));
        return Ed25519.verifyHashed(key, high, low, hintedSignature);
    }

    function verifyHashed(bytes32 key, uint256 high, uint256 low, bytes calldata hintedSignature)
        external
        pure
        returns (bool)
    {
        return Ed25519.verifyHashed(key, high, low, hintedSignature);
    }

    function sha512(bytes memory message) public pure returns (uint256 high, uint256 low) {
        bytes memory zeros = new bytes((128 - ((message.length + 17) % 128)) % 128);
        bytes memory padded = abi.encodePacked(message, hex"80", zeros, uint128(message.length * 8));
        (high, low) = (Sha512.INITIAL_HIGH, Sha512.INITIAL_LOW);
        for (uint256 offset = 0; offset < padded.length; offset += 128) {
            bytes32[4] memory chunk;
            assembly ("memory-safe") {
                mcopy(chunk, add(add(padded, 32), offset), 128)
            }
            (high, low) = Sha512.compress(high, low, chunk);
        }
    }
}
