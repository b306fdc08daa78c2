pragma circom 2.1.0;

include "parts.circom";

// A move by a seat that hides a piece, or is about to. The verifier has checked the visible board.
template Move() {
    signal input binding;
    signal input commitment;
    signal input next;
    signal input sticks;
    // The throws that fit what was disclosed, a bit each.
    signal input throws;
    // 1 if a hidden piece moves unseen; then `occupied` is the visible layer, and `leaves` and `lands` are 0.
    signal input isQuiet;
    signal input occupied;
    // Otherwise, the square that a hidden piece leaves and the square landed on, or 0 outside the layer.
    signal input leaves;
    signal input lands;
    // 1 if the piece is hidden after the move.
    signal input hides;

    signal input layer;
    signal input mask;
    signal input salt;
    signal input nextMask;
    signal input nextSalt;
    // The square that a quiet move leaves; otherwise 0.
    signal input source;

    Binding()(binding);
    signal pieces[11];
    signal maskBits[4];
    (pieces, maskBits) <== Open()(commitment, layer, mask, salt);

    // The throw is one of those disclosed.
    signal is[5] <== Throw()(sticks, maskBits);
    signal allowed[5] <== Num2Bits(5)(throws);
    for (var i = 0; i < 5; i++) is[i] * (1 - allowed[i]) === 0;

    // A quiet move names one square, and any other move none. What leaves is a piece of the layer.
    (1 - isQuiet) * source === 0;
    signal leaving <== AllHeld()(source + leaves, pieces);
    isQuiet * (leaving - 1) === 0;

    // The piece lands on none of its own side. A quiet move also stays below 26, and meets no visible piece.
    signal target <== Advance()(source, is);
    signal landing[11] <== Num2Bits(11)(target + lands);
    signal visible[11] <== Num2Bits(11)(occupied);
    for (var i = 0; i < 11; i++) landing[i] * (pieces[i] + visible[i]) === 0;

    // Nothing else changes, so the public count of hidden pieces stays true.
    signal arrives <== hides * (target + lands);
    Close()(next, layer - source - leaves + arrives, nextMask, nextSalt);
}

component main {
    public [binding, commitment, next, sticks, throws, isQuiet, occupied, leaves, lands, hides]
} = Move();
