pragma circom 2.1.0;

include "circomlib/circuits/bitify.circom";

// 2^square, the square's bit on a board. The split into six bits also holds the square below 64.
template BitOf() {
    signal input square;
    signal output out;

    signal digits[6] <== Num2Bits(6)(square);
    signal power[7];
    power[0] <== 1;
    for (var i = 0; i < 6; i++) {
        power[i + 1] <== power[i] * (1 + digits[i] * (2 ** (2 ** i) - 1));
    }
    out <== power[6];
}
