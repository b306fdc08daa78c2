pragma circom 2.1.0;

include "circomlib/circuits/bitify.circom";
include "countersign/binding.circom";
include "countersign/commitment.circom";

// The commitment hides a number up to 7, and `isHigher` says whether that is above the guess.
template Compare() {
    signal input binding;
    signal input commitment;
    signal input guess;
    signal input isHigher;

    signal input number;
    signal input salt;

    Binding()(binding);
    signal opened <== Commitment()(number, salt);
    opened === commitment;

    _ <== Num2Bits(3)(number);
    signal gap[4] <== Num2Bits(4)(7 + number - guess);
    gap[3] === isHigher;
}

component main { public [binding, commitment, guess, isHigher] } = Compare();
