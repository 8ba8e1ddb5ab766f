import { crc32 } from "node:zlib";
import { OnrecordError } from "../../text/errors.ts";

type Numbers = Float64Array | Float32Array | Uint32Array | Int32Array;

interface NumbersType<Kind> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Kind;
}

const ALIGNMENT = 8;

const padded = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

export function damagedIndex(): OnrecordError {
  return new OnrecordError("unavailable", "The search index is damaged. `onrecord doctor --rebuild` makes it again.");
}

/** A checksum, then each array's length and its little-endian bytes, laid out so that reading copies nothing. */
export function packArrays(arrays: readonly Numbers[]): Buffer {
  const packed = Buffer.alloc(arrays.reduce((sum, array) => sum + ALIGNMENT + padded(array.byteLength), ALIGNMENT));
  let offset = ALIGNMENT;
  for (const { buffer, byteOffset, byteLength, length } of arrays) {
    packed.writeUInt32LE(length, offset);
    packed.set(new Uint8Array(buffer, byteOffset, byteLength), offset + ALIGNMENT);
    offset += ALIGNMENT + padded(byteLength);
  }
  packed.writeUInt32LE(crc32(packed.subarray(ALIGNMENT)));
  return packed;
}

/** Returns a function that gives the arrays in the order in which they were packed. */
export function unpackArrays(packed: Buffer): <Kind extends Numbers>(type: NumbersType<Kind>) => Kind {
  if (packed.length <= ALIGNMENT || packed.readUInt32LE() !== crc32(packed.subarray(ALIGNMENT))) throw damagedIndex();
  const { buffer, byteOffset } = packed.byteOffset % ALIGNMENT === 0 ? packed : new Uint8Array(packed);
  let offset = ALIGNMENT;
  return (type) => {
    if (offset >= packed.length) throw damagedIndex();
    const array = new type(buffer, byteOffset + offset + ALIGNMENT, packed.readUInt32LE(offset));
    offset += ALIGNMENT + padded(array.byteLength);
    return array;
  };
}
