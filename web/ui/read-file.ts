const MOST_MEGABYTES = 64;

export async function readFile(file: File): Promise<Uint8Array> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new RangeError(`${file.name} is over ${MOST_MEGABYTES} MB, which no game is. Choose another file.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}
