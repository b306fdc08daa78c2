import { numberToBytesLE } from '@noble/curves/utils.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { FIELD_MODULUS } from '../subset/field.ts';

const FILE_HEADER = 12;
const SECTION_HEADER = 12;

/** A little-endian 32-bit number. */
export function readUint32(bytes: Uint8Array, at: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength).getUint32(at, true);
}

type FileKind = 'r1cs' | 'wtns' | 'zkey';

/** Splits a file of circom or snarkjs. The function that it returns gives a view of a section by its number. */
export function sectionViews(file: Uint8Array, kind: FileKind): (section: number) => Uint8Array {
  const damaged = (): Error => new Error(`This is not a whole ${kind} file; build the game again.`);
  if (new TextDecoder().decode(file.subarray(0, 4)) !== kind) throw damaged();
  const sections = new Map<number, Uint8Array>();
  for (let at = FILE_HEADER; at < file.length; ) {
    const start = at + SECTION_HEADER;
    const end = start > file.length ? start : start + readUint32(file, at + 4);
    if (end > file.length) throw damaged();
    sections.set(readUint32(file, at), file.subarray(start, end));
    at = end;
  }
  return (section: number): Uint8Array => {
    const bytes = sections.get(section);
    if (!bytes) throw damaged();
    return bytes;
  };
}

/** Like `sectionViews`, with a copy of each section. */
export function readSections(file: Uint8Array, kind: FileKind): (section: number) => Uint8Array {
  const view = sectionViews(file, kind);
  return (section: number): Uint8Array => new Uint8Array(view(section));
}

export function uint32s(...values: number[]): Uint8Array {
  return concatBytes(...values.map((value) => numberToBytesLE(value, 4)));
}

/** How these files name the field of scalars. */
export const FIELD_HEADER: Uint8Array = concatBytes(uint32s(32), numberToBytesLE(FIELD_MODULUS, 32));

/** Numbers the sections from 1. Each comes in parts, too many to pass as arguments. */
export function writeSections(
  kind: FileKind,
  version: number,
  sections: readonly (readonly Uint8Array[])[],
): Uint8Array {
  const sizeOf = (parts: readonly Uint8Array[]): number =>
    parts.reduce((size, { length }) => size + length, 0);
  const parts = [
    new TextEncoder().encode(kind),
    uint32s(version, sections.length),
    ...sections.flatMap((section, index) => [uint32s(index + 1, sizeOf(section), 0), ...section]),
  ];
  const file = new Uint8Array(sizeOf(parts));
  let at = 0;
  for (const part of parts) {
    file.set(part, at);
    at += part.length;
  }
  return file;
}
