/** `check` is one of `ends`, `money`, `final`, `safe`, `resigned`, `offers`, `stored` and `words`. */
export function broken(check, problem) {
  throw new Error(`Check "${check}": ${problem}`);
}

export const textOf = (value) =>
  JSON.stringify(value, (_, field) => (typeof field === 'bigint' ? `${field}` : field));
