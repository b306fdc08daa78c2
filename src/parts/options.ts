export type OptionValue = string | number | boolean;
export type Options = Readonly<Record<string, OptionValue>>;

/** A choice whose first value is the default, or a range of whole numbers. */
export type OptionSpec =
  | { readonly values: readonly [OptionValue, ...OptionValue[]] }
  | { readonly min: number; readonly max: number; readonly default: number };

export type OptionSpecs = Readonly<Record<string, OptionSpec>>;

export type OptionsOf<Specs extends OptionSpecs> = {
  readonly [Name in keyof Specs]: Specs[Name] extends { readonly values: readonly (infer Value)[] }
    ? Value
    : number;
};

function resolveOption(name: string, spec: OptionSpec, given: OptionValue | undefined): OptionValue {
  if (given === undefined) return 'values' in spec ? spec.values[0] : spec.default;
  const text = String(given).trim().toLowerCase();
  if ('values' in spec) {
    const value = spec.values.find((candidate) => String(candidate).toLowerCase() === text);
    if (value === undefined)
      throw new RangeError(`The option ${name} is "${given}"; use ${spec.values.join(' or ')}.`);
    return value;
  }
  if (!/^-?\d+$/.test(text) || Number(text) < spec.min || Number(text) > spec.max) {
    throw new RangeError(
      `The option ${name} is "${given}"; use a whole number from ${spec.min} to ${spec.max}.`,
    );
  }
  return Number(text);
}

/** Fills in defaults and reads typed text ("true", "30"). Throws on an unknown option or value. */
export function resolveOptions(specs: OptionSpecs, given: Options = {}): Options {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(specs, name));
  if (unknown !== undefined) {
    const known = Object.keys(specs).join(', ');
    throw new RangeError(`There is no option "${unknown}"; this game has ${known || 'none'}.`);
  }
  return Object.fromEntries(
    Object.entries(specs).map(([name, spec]) => [name, resolveOption(name, spec, given[name])]),
  );
}
