pragma circom 2.1.0;

include "layer.circom";

// `shown` is all that the seat hides on its involved territories, and the rest stays where it is.
template Muster(territories) {
    signal input binding;
    signal input commitment;
    signal input next;
    // A bit for each involved territory of the seat.
    signal input involved;
    // A layer.
    signal input shown;

    signal input layer;
    signal input salt;
    signal input nextSalt;

    Binding()(binding);
    signal opened <== Commitment()(layer, salt);
    opened === commitment;

    signal hidden[territories] <== Counts(territories)(layer);
    signal isInvolved[territories] <== Num2Bits(territories)(involved);
    signal found[territories];
    var packed = 0;
    for (var t = 0; t < territories; t++) {
        found[t] <== isInvolved[t] * hidden[t];
        packed += found[t] * 16 ** t;
    }
    packed === shown;

    signal closed <== Commitment()(layer - shown, nextSalt);
    closed === next;
}

component main { public [binding, commitment, next, involved, shown] } = Muster(42);
