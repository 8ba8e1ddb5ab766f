/** A text as the local classifier sees it. */
export interface Point {
  /** Its embedding. */
  vector: ArrayLike<number>;
  /** Yes-or-no facts about its wording, which embeddings blur: whether it names someone, whether it states a rule. */
  traits: readonly number[];
}

const SHARPNESS = 1;
const TRAIT_WEIGHT = 0.12;
const PENALTY = 0.02;
const PASSES = 60;

/** Logistic regression over likeness to each example. It trains in a moment, so it fits whichever embedder is set. */
export class KernelModel {
  readonly #examples: readonly Point[];
  readonly #weights: Float64Array;
  /** The usual distance between two examples: embedders differ widely in how far apart they put things. */
  readonly #spread: number;

  constructor(examples: readonly Point[], positive: readonly boolean[]) {
    this.#examples = examples;
    const sample = examples.map((point, index) =>
      distance(point, examples[(index * 7 + 101) % examples.length] ?? point),
    );
    this.#spread = sample.reduce((sum, value) => sum + value, 0) / sample.length || 1;
    this.#weights = fit(
      examples.map((point) => this.likeness(point)),
      positive,
    );
  }

  /** From 0 to 1, for each example. */
  likeness(point: Point): Float64Array {
    return Float64Array.from(this.#examples, (example) => {
      let differing = 0;
      for (let index = 0; index < point.traits.length; index++)
        if (point.traits[index] !== example.traits[index]) differing += 1;
      return Math.exp((-SHARPNESS * distance(point, example)) / this.#spread - TRAIT_WEIGHT * differing);
    });
  }

  logOdds(likeness: Float64Array): number {
    return dot(this.#weights, likeness);
  }
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** One Newton step for each weight in turn, towards `PENALTY * weight = label - prediction`. */
function fit(kernel: readonly Float64Array[], positive: readonly boolean[]): Float64Array {
  const weights = new Float64Array(kernel.length);
  for (let pass = 0; pass < PASSES; pass++) {
    for (let step = 0; step < kernel.length; step++) {
      // Examples come grouped by label, and converge faster when mixed.
      const index = (step * 7919) % kernel.length;
      const predicted = sigmoid(dot(weights, kernel[index] ?? []));
      const weight = weights[index] ?? 0;
      weights[index] = weight + (Number(positive[index]) - predicted - PENALTY * weight) / (PENALTY + 0.25);
    }
  }
  return weights;
}

function distance(a: Point, b: Point): number {
  return 1 - dot(a.vector, b.vector);
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}
