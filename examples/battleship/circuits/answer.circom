pragma circom 2.1.0;

include "circomlib/circuits/bitify.circom";
include "countersign/binding.circom";
include "countersign/commitment.circom";
include "square.circom";

// `isHit` is the committed board's bit at `square`.
template Answer() {
    signal input binding;
    signal input commitment;
    signal input square;
    signal input isHit;

    signal input board;
    signal input salt;

    Binding()(binding);
    signal opened <== Commitment()(board, salt);
    opened === commitment;

    signal taken[64] <== Num2Bits(64)(board);
    signal aimed[64] <== Num2Bits(64)(BitOf()(square));
    signal struck[64];
    var hits = 0;
    for (var i = 0; i < 64; i++) {
        struck[i] <== taken[i] * aimed[i];
        hits += struck[i];
    }
    hits === isHit;
}

component main { public [binding, commitment, square, isHit] } = Answer();
