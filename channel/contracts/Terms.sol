// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

/// The terms that only a dispute needs. Their hash is the first field of the table.
struct Rules {
    address referee;
    uint32 refuteWindow;
    uint32 moveWindow;
    /// The hash of the game's name, its options, the nonce and the seats' names.
    bytes32 label;
    /// Each seat's ed25519 key.
    bytes32[] keys;
    /// The hash of each circuit's verifying key.
    bytes32[] keyHashes;
}

/// @title The terms that moving money needs
/// @dev A table is packed, and is read and hashed where it lies in calldata: the rules' hash (32 bytes), the stake
/// (16), the funding deadline (5), and then each seat's account (20) and payout address (20).
library Table {
    error MalformedTerms();

    bytes32 private constant TAG = keccak256("Countersign terms 1");
    uint256 private constant HEADER = 53;
    uint256 private constant SEAT = 40;

    /// @dev Every call starts here, so the readers below can rely on the length.
    function id(bytes calldata table) internal view returns (bytes32 channel) {
        uint256 size = table.length;
        require(size == HEADER + 2 * SEAT || size == HEADER + 3 * SEAT || size == HEADER + 4 * SEAT, MalformedTerms());
        bytes32 tag = TAG;
        assembly ("memory-safe") {
            let at := mload(0x40)
            mstore(at, tag)
            mstore(add(at, 32), chainid())
            mstore(add(at, 64), address())
            calldatacopy(add(at, 96), table.offset, size)
            channel := keccak256(at, add(96, size))
        }
    }

    /// @dev The number of keys is fixed by the table, so no key can pass for the hash of a verifying key.
    function idWith(bytes calldata table, Rules calldata rules) internal view returns (bytes32 channel) {
        channel = id(table);
        bytes memory packed = abi.encodePacked(
            rules.referee, rules.refuteWindow, rules.moveWindow, rules.label, rules.keys, rules.keyHashes
        );
        require(uint256(keccak256(packed)) == _word(table, 0) && rules.keys.length == seats(table), MalformedTerms());
    }

    function stake(bytes calldata table) internal pure returns (uint256) {
        return _word(table, 32) >> 128;
    }

    function fundingDeadline(bytes calldata table) internal pure returns (uint256) {
        return _word(table, 48) >> 216;
    }

    function seats(bytes calldata table) internal pure returns (uint256) {
        unchecked {
            return (table.length - HEADER) / SEAT;
        }
    }

    function everyone(bytes calldata table) internal pure returns (uint256) {
        unchecked {
            return (1 << seats(table)) - 1;
        }
    }

    function account(bytes calldata table, uint256 seat) internal pure returns (address) {
        unchecked {
            return address(uint160(_word(table, HEADER + SEAT * seat) >> 96));
        }
    }

    function payout(bytes calldata table, uint256 seat) internal pure returns (address) {
        unchecked {
            return address(uint160(_word(table, HEADER + SEAT * seat + 20) >> 96));
        }
    }

    /// @dev Whether these are 32 bits for each seat and no more, and not all zero.
    function canSplitBy(bytes calldata table, uint256 shares) internal pure returns (bool) {
        return shares != 0 && shares >> (seats(table) << 5) == 0;
    }

    function _word(bytes calldata table, uint256 offset) private pure returns (uint256 word) {
        assembly ("memory-safe") {
            word := calldataload(add(table.offset, offset))
        }
    }
}

/// Whether a set of seats, a bit for each, holds this one.
function has(uint256 seats, uint256 seat) pure returns (bool) {
    return (seats >> seat) & 1 != 0;
}

function shareOf(uint256 shares, uint256 seat) pure returns (uint256) {
    return uint32(shares >> (seat << 5));
}
