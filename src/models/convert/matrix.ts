import type { Matrix } from "./safetensors.ts";

/** Row `r` of the original is about `values` in that row times `scales[r]`. */
interface QuantisedRows {
  values: Int8Array;
  scales: Float32Array;
}

/** Rounds each row to integers within ±`limit`, on a scale of its own. */
export function quantiseRows({ rows, columns, values }: Matrix, limit: number): QuantisedRows {
  const quantised = { values: new Int8Array(values.length), scales: new Float32Array(rows) };
  for (let row = 0; row < rows; row++) {
    const [start, end] = [row * columns, (row + 1) * columns];
    let largest = 0;
    for (let at = start; at < end; at++) largest = Math.max(largest, Math.abs(values[at] ?? 0));
    const scale = largest / limit || 1;
    quantised.scales[row] = scale;
    for (let at = start; at < end; at++) quantised.values[at] = Math.floor((values[at] ?? 0) / scale + 0.5);
  }
  return quantised;
}

export function transposeBytes(values: Int8Array, rows: number, columns: number): Int8Array {
  const transposed = new Int8Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      transposed[column * rows + row] = values[row * columns + column] ?? 0;
    }
  }
  return transposed;
}

/** Puts matrices of one width under each other. */
export function stack(matrices: readonly Matrix[]): Matrix {
  const columns = matrices[0]?.columns ?? 0;
  const rows = matrices.reduce((sum, matrix) => sum + matrix.rows, 0);
  const values = new Float32Array(rows * columns);
  let offset = 0;
  for (const matrix of matrices) {
    values.set(matrix.values, offset);
    offset += matrix.values.length;
  }
  return { rows, columns, values };
}
