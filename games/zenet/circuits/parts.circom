pragma circom 2.1.0;

include "circomlib/circuits/bitify.circom";
include "countersign/binding.circom";
include "countersign/commitment.circom";

// A layer is eleven bits, for squares 15 to 25. A commitment holds `mask * 2048 + layer`.

// Opens the seat's commitment. Both parts are range-checked, so the packed value splits in one way only.
template Open() {
    signal input commitment;
    signal input layer;
    signal input mask;
    signal input salt;
    signal output pieces[11] <== Num2Bits(11)(layer);
    signal output maskBits[4] <== Num2Bits(4)(mask);

    signal opened <== Commitment()(mask * 2048 + layer, salt);
    opened === commitment;
}

// Commits to the layer that the step leaves. The mask is free, since the joint bits of the next throw
// aren't drawn yet, but it is range-checked: a negative or fractional one would reach into the layer.
template Close() {
    signal input next;
    signal input layer;
    signal input mask;
    signal input salt;

    _ <== Num2Bits(4)(mask);
    signal closed <== Commitment()(mask * 2048 + layer, salt);
    closed === next;
}

// The throw of the joint bits XOR the mask. `is[t - 1]` is 1 for a throw of t, and the others are 0.
template Throw() {
    signal input sticks;
    signal input maskBits[4];
    signal output is[5];

    signal joint[4] <== Num2Bits(4)(sticks);
    signal marked[4];
    var count = 0;
    for (var i = 0; i < 4; i++) {
        marked[i] <== joint[i] + maskBits[i] - 2 * joint[i] * maskBits[i];
        count += marked[i];
    }

    // The count is at most 4, so its three bits tell the five throws apart.
    signal countBits[3] <== Num2Bits(3)(count);
    is[2] <== countBits[0] * countBits[1];
    is[0] <== countBits[0] - is[2];
    is[1] <== countBits[1] - is[2];
    is[3] <== countBits[2];
    is[4] <== 1 - is[0] - is[1] - is[2] - is[3];
}

// Moves a set of squares forward by the throw.
template Advance() {
    signal input squares;
    signal input is[5];
    signal output out <== squares * (2 * is[0] + 4 * is[1] + 8 * is[2] + 16 * is[3] + 32 * is[4]);
}

// Every square of the set is from 15 to 25, and holds one of the pieces. Gives the set's size.
template AllHeld() {
    signal input squares;
    signal input pieces[11];
    signal output size;

    signal members[11] <== Num2Bits(11)(squares);
    var count = 0;
    for (var i = 0; i < 11; i++) {
        members[i] * (1 - pieces[i]) === 0;
        count += members[i];
    }
    size <== count;
}
