// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

/// @title What seats sign, as `channel/digests.ts` computes it
library Digests {
    // These strings are hashed by the compiler, and cost nothing.
    // solhint-disable gas-small-strings
    bytes32 private constant STATE_TAG = keccak256("Countersign state 1");
    bytes32 private constant DOMAIN_TYPE =
        keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
    bytes32 private constant NAME = keccak256("Countersign");
    bytes32 private constant VERSION = keccak256("1");
    bytes32 private constant RESULT_TYPE =
        keccak256("Result(bytes32 channel,uint32 epoch,uint128 shares,bytes32 stateHash)");
    bytes32 private constant RESUME_TYPE =
        keccak256("Resume(bytes32 channel,uint32 epoch,uint32 turn,bytes32 stateHash)");
    bytes32 private constant LEAVE_TYPE = keccak256("Leave(bytes32 channel,uint8 seat,uint32 turn)");

    /// @dev Half the order of secp256k1. A signature with a higher s is a second spelling of another.
    uint256 private constant MAX_S = 0x7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0;
    uint256 private constant SIGNATURE_LENGTH = 65;
    /// @dev A Leave travels as its turn (4 bytes) and its signature.
    uint256 internal constant LEAVE_LENGTH = 4 + SIGNATURE_LENGTH;

    function state(bytes32 channel, uint32 epoch, uint32 turn, bytes32 stateHash) internal pure returns (bytes32) {
        return keccak256(abi.encodePacked(STATE_TAG, channel, epoch, turn, stateHash));
    }

    function result(bytes32 channel, uint32 epoch, uint128 shares, bytes32 stateHash) internal view returns (bytes32) {
        return _typed(keccak256(abi.encode(RESULT_TYPE, channel, epoch, shares, stateHash)));
    }

    function resume(bytes32 channel, uint32 epoch, uint32 turn, bytes32 stateHash) internal view returns (bytes32) {
        return _typed(keccak256(abi.encode(RESUME_TYPE, channel, epoch, turn, stateHash)));
    }

    function isSignedBy(bytes32 digest, bytes calldata signature, address account) internal pure returns (bool) {
        if (signature.length != SIGNATURE_LENGTH) return false;
        bytes32 r;
        bytes32 s;
        uint8 v;
        assembly ("memory-safe") {
            r := calldataload(signature.offset)
            s := calldataload(add(signature.offset, 32))
            v := byte(0, calldataload(add(signature.offset, 64)))
        }
        // A signature that recovers nobody gives the zero address.
        return uint256(s) <= MAX_S && account != address(0) && ecrecover(digest, v, r, s) == account;
    }

    /// @dev Whether `leave` is this seat's Leave, signed at a turn before `turn`.
    function hasLeft(bytes32 channel, uint256 seat, address account, bytes calldata leave, uint256 turn)
        internal
        view
        returns (bool)
    {
        uint32 leftAt = uint32(bytes4(leave[:4]));
        bytes32 digest = _typed(keccak256(abi.encode(LEAVE_TYPE, channel, seat, leftAt)));
        return leftAt < turn && isSignedBy(digest, leave[4:], account);
    }

    /// @dev EIP-712. The domain is computed anew each time, so that a fork of the chain has its own.
    function _typed(bytes32 structHash) private view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(DOMAIN_TYPE, NAME, VERSION, block.chainid, address(this)));
        return keccak256(abi.encodePacked(hex"1901", domain, structHash));
    }
}
