pragma circom 2.1.0;

include "parts.circom";

// A seat that hides a piece has no move: each one that the visible board allows ends on its own hidden piece.
template Pass() {
    signal input binding;
    signal input commitment;
    signal input next;
    signal input sticks;
    // What the visible board allows with each throw. Bits 0 to 10 are where visible pieces could land, bit 11
    // is set if one could land outside the layer, and bits 12 to 22 are where a hidden piece could move from.
    signal input open1;
    signal input open2;
    signal input open3;
    signal input open4;
    signal input open5;

    signal input layer;
    signal input mask;
    signal input salt;
    signal input nextMask;
    signal input nextSalt;

    Binding()(binding);
    signal pieces[11];
    signal maskBits[4];
    (pieces, maskBits) <== Open()(commitment, layer, mask, salt);

    // Only the real throw's moves count.
    signal is[5] <== Throw()(sticks, maskBits);
    var opens[5] = [open1, open2, open3, open4, open5];
    signal picked[5];
    var chosen = 0;
    for (var i = 0; i < 5; i++) {
        picked[i] <== is[i] * opens[i];
        chosen += picked[i];
    }
    signal open[23] <== Num2Bits(23)(chosen);

    // No visible piece can move.
    open[11] === 0;
    for (var i = 0; i < 11; i++) open[i] * (1 - pieces[i]) === 0;

    // No hidden piece can move. One that could land on 26 falls outside the layer, and fails.
    signal free[11];
    var sources = 0;
    for (var i = 0; i < 11; i++) {
        free[i] <== pieces[i] * open[12 + i];
        sources += free[i] * (1 << i);
    }
    _ <== AllHeld()(Advance()(sources, is), pieces);

    Close()(next, layer, nextMask, nextSalt);
}

component main { public [binding, commitment, next, sticks, open1, open2, open3, open4, open5] } = Pass();
