pragma circom 2.1.0;

include "parts.circom";

// Whether the seat hides a piece on the square where a visible enemy has landed.
template Hit() {
    signal input binding;
    signal input commitment;
    signal input next;
    // The layer of just that square.
    signal input square;
    signal input isHit;

    signal input layer;
    signal input mask;
    signal input salt;
    signal input nextMask;
    signal input nextSalt;

    Binding()(binding);
    signal pieces[11];
    (pieces, _) <== Open()(commitment, layer, mask, salt);

    // The answer is true.
    signal asked[11] <== Num2Bits(11)(square);
    signal found[11];
    var count = 0;
    for (var i = 0; i < 11; i++) {
        found[i] <== asked[i] * pieces[i];
        count += found[i];
    }
    count === isHit;

    // A piece that is hit leaves the layer, and the others stay.
    signal removed <== isHit * square;
    Close()(next, layer - removed, nextMask, nextSalt);
}

component main { public [binding, commitment, next, square, isHit] } = Hit();
