// snarkjs's own curve and witness libraries come without types.

declare var curve_bn128: import('./curve-types.ts').Curve | null;

declare module 'ffjavascript' {
  export function buildBn128(
    singleThread: boolean,
    plugin?: (module: import('./pair-adder.ts').ModuleBuilder) => void,
  ): Promise<import('./curve-types.ts').Curve>;
  export class ChaCha {
    constructor(seed: readonly number[]);
  }
}

declare module 'circom_runtime' {
  export interface WitnessCalculator {
    calculateWTNSBin(inputs: import('../parts/secrets.ts').Witness): Promise<Uint8Array>;
  }
  export function WitnessCalculatorBuilder(instance: WebAssembly.Instance): Promise<WitnessCalculator>;
}
