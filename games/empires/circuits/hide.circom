pragma circom 2.1.0;

include "layer.circom";

// `count` troops went into hiding on the seat's own territories, to at most 15 on each.
template Hide(territories) {
    signal input binding;
    signal input commitment;
    signal input next;
    // A bit for each territory of the seat.
    signal input owned;
    signal input count;

    signal input layer;
    signal input salt;
    signal input added;
    signal input nextSalt;

    Binding()(binding);
    signal opened <== Commitment()(layer, salt);
    opened === commitment;

    signal before[territories] <== Counts(territories)(layer);
    // No count is negative, so troops that are already hidden can't be moved.
    signal arriving[territories] <== Counts(territories)(added);
    signal isOwned[territories] <== Num2Bits(territories)(owned);
    var total = 0;
    for (var t = 0; t < territories; t++) {
        arriving[t] * (1 - isOwned[t]) === 0;
        // A sixteenth troop would carry into the next territory.
        _ <== Num2Bits(4)(before[t] + arriving[t]);
        total += arriving[t];
    }
    total === count;

    signal closed <== Commitment()(layer + added, nextSalt);
    closed === next;
}

component main { public [binding, commitment, next, owned, count] } = Hide(42);
