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

export type QueuesByName = <Result>(name: string, job: () => Promise<Result>) => Promise<Result>;

/** A queue for each name, which is forgotten once it is empty. */
export function createQueuesByName(): QueuesByName {
  const lastJobs = new Map<string, Promise<unknown>>();
  return (name, job) => {
    const result = (lastJobs.get(name) ?? Promise.resolve()).then(job);
    const done: Promise<unknown> = result
      .catch(() => {})
      .then(() => lastJobs.get(name) === done && lastJobs.delete(name));
    lastJobs.set(name, done);
    return result;
  };
}
