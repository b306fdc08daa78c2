import { G1_BYTES, type Group, type Point, SCALAR_BYTES, type Task } from './curve.ts';
import type { RunTask } from './task-queue.ts';

const SCALAR_BITS = 254;
/** The additions in G1 that one task holds. An aborted proof frees a thread after at most this much work. */
const TASK_ADDITIONS = 6000;
/** What summing a bucket costs, and what an addition in G2 costs, in additions in G1. */
const BUCKET_COST = 2.8;
const G2_COST = 3.5;

/** The sum of each base times its scalar, by the library's bucket method, spread over its threads. */
export async function multiplyPoints(
  group: Group,
  bases: Uint8Array,
  scalars: Uint8Array,
  run: RunTask,
): Promise<Point> {
  const count = scalars.length / SCALAR_BYTES;
  const windowCost = (bits: number): number => count + BUCKET_COST * 2 ** bits;
  let width = 1;
  while (windowCost(width + 1) / (width + 1) < windowCost(width) / width) width++;
  const windows = Math.ceil(SCALAR_BITS / width);
  const groupCost = group.zeroAffine.length === G1_BYTES ? 1 : G2_COST;
  const perTask = Math.ceil(TASK_ADDITIONS / (windowCost(width) * groupCost));
  const size = group.zero.length;

  const results: Promise<Uint8Array>[] = [];
  for (let first = 0; first < windows; first += perTask) {
    const task: Task = [
      { cmd: 'ALLOCSET', var: 0, buff: bases },
      { cmd: 'ALLOCSET', var: 1, buff: scalars },
      { cmd: 'ALLOC', var: 2, len: perTask * size },
    ];
    for (let index = 0; index < Math.min(perTask, windows - first); index++) {
      const counts = [SCALAR_BYTES, count, (first + index) * width, width].map((val) => ({ val }));
      const params = [{ var: 0 }, { var: 1 }, ...counts, { var: 2, offset: index * size }];
      task.push({ cmd: 'CALL', fnName: `${group.prefix}_multiexpAffine_chunk`, params });
    }
    results.push(run([...task, { cmd: 'GET', out: 0, var: 2, len: perTask * size }]));
  }

  const sums = await Promise.all(results);
  let total = group.zero;
  for (let window = windows - 1; window >= 0; window--) {
    for (let bit = 0; bit < width; bit++) total = group.double(total);
    const at = (window % perTask) * size;
    total = group.add(total, sums[Math.floor(window / perTask)].subarray(at, at + size));
  }
  return total;
}
