// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

import {Groth16} from "../../channel/contracts/Groth16.sol";

/// @title Calls Groth16 as the adjudicator does
contract Groth16Harness {
    function verify(bytes calldata key, bytes calldata proof, uint256[] calldata signals)
        external
        view
        returns (bool valid, uint256 gasUsed)
    {
        uint256 before = gasleft();
        valid = Groth16.verify(key, proof, signals);
        gasUsed = before - gasleft();
    }
}
