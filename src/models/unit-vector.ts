export function lengthOf(vector: Float32Array): number {
  return Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
}

/** Throws for a vector without a direction, which would poison every similarity computed with it. */
export function toUnitVector(vector: Float32Array): Float32Array {
  const length = lengthOf(vector);
  if (!Number.isFinite(length) || length === 0) throw new Error("it returned a vector that is zero or not a number");
  return vector.map((value) => value / length);
}
