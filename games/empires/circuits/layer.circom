pragma circom 2.1.0;

include "circomlib/circuits/bitify.circom";
include "countersign/binding.circom";
include "countersign/commitment.circom";

// A layer is troops by territory: four bits each, with territory 0 lowest. The grid uses the first 16.

// Splits a layer into its counts. The range check makes the split unique, with each count from 0 to 15.
template Counts(territories) {
    signal input layer;
    signal output counts[territories];

    signal bits[4 * territories] <== Num2Bits(4 * territories)(layer);
    for (var t = 0; t < territories; t++) {
        counts[t] <== bits[4 * t] + 2 * bits[4 * t + 1] + 4 * bits[4 * t + 2] + 8 * bits[4 * t + 3];
    }
}
