import type { FileHandle } from "node:fs/promises";
import { z } from "zod";

/** Row-major. A vector is one row. */
export interface Matrix {
  rows: number;
  columns: number;
  values: Float32Array;
}

export type ReadTensor = (name: string) => Promise<Matrix>;

const entry = z.object({ dtype: z.string(), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) });

const LENGTH_BYTES = 8;

/**
 * A safetensors file is a header's length, a JSON header that locates each tensor, and the tensors' bytes. They are
 * read one at a time to keep memory low. Names are given without the "bert." or "roberta." that task models add.
 */
export async function openSafetensors(file: FileHandle): Promise<ReadTensor> {
  const { size } = await file.stat();
  async function read(position: number, length: number): Promise<ArrayBuffer> {
    if (position + length > size) throw new Error("the file is cut short");
    const bytes = new Uint8Array(length);
    await file.read(bytes, 0, length, position);
    return bytes.buffer;
  }

  const headerLength = Number(new DataView(await read(0, LENGTH_BYTES)).getBigUint64(0, true));
  const headerText = new TextDecoder().decode(await read(LENGTH_BYTES, headerLength));
  const header = z.record(z.string(), z.unknown()).parse(JSON.parse(headerText));

  return async (name) => {
    const found = entry.safeParse(header[name] ?? header[`bert.${name}`] ?? header[`roberta.${name}`]);
    if (!found.success) throw new Error(`the tensor ${name} is missing`);
    const { dtype, shape, data_offsets } = found.data;
    const [start, end] = data_offsets;
    const values = toFloats(dtype, await read(LENGTH_BYTES + headerLength + start, end - start));
    const columns = shape.at(-1) ?? 1;
    return { rows: values.length / columns, columns, values };
  };
}

function toFloats(dtype: string, bytes: ArrayBuffer): Float32Array {
  if (dtype === "F32") return new Float32Array(bytes);
  if (dtype === "F16") return new Float32Array(new Uint16Array(bytes)).map(fromHalf);
  // A bfloat16 is the upper half of a float32.
  if (dtype === "BF16")
    return new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer);
  throw new Error(`${dtype} weights are not supported`);
}

/** IEEE 754 half precision: a sign, five bits of exponent and ten of fraction. Weights are never infinite. */
function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 1024;
  const magnitude = exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  return bits & 0x8000 ? -magnitude : magnitude;
}
