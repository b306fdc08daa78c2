pragma circom 2.1.0;

// Ties a proof to one seat of one channel. snarkjs's setup binds even a public signal that no constraint
// reads; this constraint keeps the tie under a setup that doesn't.
template Binding() {
    signal input binding;
    signal square <== binding * binding;
}
