// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

import {Channels} from "./Channels.sol";
import {Digests} from "./Digests.sol";
import {Table, has, shareOf} from "./Terms.sol";

/// @title Money in and out
/// @dev Storage is final before any transfer, so a receiver that re-enters finds nothing left to take.
abstract contract Stakes is Channels {
    using Table for bytes;

    /// @dev Enough for a contract wallet to accept ether. A receiver that needs more calls `withdraw`.
    uint256 private constant TRANSFER_GAS = 60_000;

    error WrongStake();
    error AlreadyPaid();
    error AlreadyFunded();
    error NothingToCollect();
    error BadShares();
    error NotYourSeat();
    error TransferFailed();

    /// @notice Takes a seat's stake, from anyone.
    function deposit(bytes calldata table, uint8 seat) external payable {
        bytes32 id = table.id();
        Channel storage channel = _channels[id];
        require(seat < table.seats(), NoSuchSeat());
        require(block.timestamp < table.fundingDeadline(), TooLate());
        require(msg.value == table.stake() && msg.value != 0, WrongStake());
        // A closed channel keeps its `paid`, so its id can't be funded again.
        require(!has(channel.paid, seat), AlreadyPaid());
        channel.paid |= uint8(1 << seat);
        emit Deposited(id, _link(channel), seat);
    }

    /// @notice Returns a seat's stake to its payout address, once the channel can no longer be funded.
    function refund(bytes calldata table, uint8 seat) external {
        bytes32 id = table.id();
        Channel storage channel = _channels[id];
        require(!_isFunded(channel, table), AlreadyFunded());
        require(block.timestamp >= table.fundingDeadline(), TooEarly());
        require(has(channel.paid, seat), NothingToCollect());
        channel.paid ^= uint8(1 << seat);
        emit Refunded(id, _link(channel), seat);
        _pay(id, seat, table.payout(seat), table.stake());
    }

    /// @notice Pays a Result that every seat consents to.
    /// @param consents By seat: a signature, a Leave, or nothing for the sender and for a seat recorded as out.
    function settle(bytes calldata table, uint32 epoch, uint128 shares, bytes32 stateHash, bytes[] calldata consents)
        external
    {
        bytes32 id = table.id();
        Channel storage channel = _channels[id];
        _requireLive(channel, table, epoch);
        require(channel.phase == Phase.OffChain || block.timestamp < channel.refuteEnds, TooLate());
        require(table.canSplitBy(shares), BadShares());
        bytes32 digest = Digests.result(id, epoch, shares, stateHash);
        uint256 seats = table.seats();
        for (uint256 seat = 0; seat < seats; ++seat) {
            address account = table.account(seat);
            if (account == msg.sender) continue;
            bytes calldata consent = consents[seat];
            if (Digests.isSignedBy(digest, consent, account)) continue;
            bool isOut = consent.length == Digests.LEAVE_LENGTH
                ? Digests.hasLeft(id, seat, account, consent, type(uint256).max)
                : has(channel.out, seat);
            require(isOut && shareOf(shares, seat) == 0, NoConsent(seat));
        }
        _close(id, table, Ending.Settled, shares);
    }

    /// @notice Collects a payout whose transfer failed. Anyone can send it to the payout address. The seat itself
    /// can name another, in case that one never accepts ether.
    function withdraw(bytes calldata table, uint8 seat, address to) external {
        bytes32 id = table.id();
        Channel storage channel = _channels[id];
        require(seat < table.seats(), NoSuchSeat());
        address payout = table.payout(seat);
        require(to == payout || msg.sender == payout || msg.sender == table.account(seat), NotYourSeat());
        uint256 amount = channel.owed[seat];
        require(amount != 0, NothingToCollect());
        channel.owed[seat] = 0;
        emit Withdrawn(id, _link(channel), seat);
        require(_transfer(to, amount, gasleft()), TransferFailed());
    }

    /// @dev The channel is funded and the shares are sound, so exactly the pot goes out. A stake has 128 bits and a
    /// share 32, so nothing overflows.
    function _close(bytes32 id, bytes calldata table, Ending ending, uint256 shares) internal {
        Channel storage channel = _channels[id];
        channel.phase = Phase.Closed;
        emit Closed(id, _link(channel), ending, uint128(shares));
        unchecked {
            uint256 pot = table.stake() * table.seats();
            uint256 total = shareOf(shares, 0) + shareOf(shares, 1) + shareOf(shares, 2) + shareOf(shares, 3);
            uint256 left = pot;
            // Paying from the last seat back leaves the remainder to the first that has a share.
            for (uint256 seat = table.seats(); left != 0;) {
                uint256 share = shareOf(shares, --seat);
                if (share == 0) continue;
                bool isFirst = shares & ((1 << (seat << 5)) - 1) == 0;
                uint256 amount = isFirst ? left : (pot * share) / total;
                left -= amount;
                if (amount != 0) _pay(id, seat, table.payout(seat), amount);
            }
        }
    }

    function _pay(bytes32 id, uint256 seat, address to, uint256 amount) private {
        uint256 gasBefore = gasleft();
        if (_transfer(to, amount, TRANSFER_GAS)) return;
        _requireAllowanceGiven(gasBefore, TRANSFER_GAS);
        Channel storage channel = _channels[id];
        channel.owed[seat] = amount;
        emit Owed(id, _link(channel), uint8(seat), amount);
    }

    /// @dev Copies none of the receiver's answer, whose size it could choose.
    function _transfer(address to, uint256 amount, uint256 allowance) private returns (bool sent) {
        assembly ("memory-safe") {
            sent := call(allowance, to, amount, 0, 0, 0, 0)
        }
    }
}
