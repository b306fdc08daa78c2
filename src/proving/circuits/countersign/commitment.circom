pragma circom 2.1.0;

include "circomlib/circuits/poseidon.circom";

// The same commitment as `commitTo`, in 240 constraints. Every field element is a good salt, so the salt has
// no narrower range to check. A value packed from parts is unique only if each part is range-checked.
template Commitment() {
    signal input value;
    signal input salt;
    signal output out <== Poseidon(2)([value, salt]);
}
