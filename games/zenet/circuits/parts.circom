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
    // `tally[i][k]` is 1 if just k of the first i sticks are marked. Each marked stick moves the 1 up.
    signal tally[5][5];
    tally[0] <== [1, 0, 0, 0, 0];
    for (var i = 0; i < 4; i++) {
        marked[i] <== joint[i] + maskBits[i] - 2 * joint[i] * maskBits[i];
        tally[i + 1][0] <== tally[i][0] - marked[i] * tally[i][0];
        for (var k = 1; k < 5; k++) {
            tally[i + 1][k] <== tally[i][k] + marked[i] * (tally[i][k - 1] - tally[i][k]);
        }
    }
    is <== [tally[4][1], tally[4][2], tally[4][3], tally[4][4], tally[4][0]];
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
