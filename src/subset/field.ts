/** The order of BN254's groups: every public signal and Poseidon value is below it. */
export const FIELD_MODULUS = 21888242871839275222246405745257275088548364400416034343698204186575808495617n;
