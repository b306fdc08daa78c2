export type Queue = <Result>(job: () => Promise<Result>) => Promise<Result>;

/** Runs jobs one at a time. One that fails does not hold up the next. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}
