/** A text as the local classifier sees it. */
export interface Point {
  /** Its embedding. */
  vector: Float32Array;
  /** Yes-or-no facts that embeddings blur, one to a bit: whether it names someone, whether it states a rule. */
  traits: number;
  /** Its words and pairs of words, which tell apart texts on the same subject. */
  terms: ReadonlySet<string>;
}

const TRAIT_WEIGHT = 0.07;
const TERM_WEIGHT = 1;
const PENALTY = 0.02;
const PASSES = 40;
/** Primes, to walk the examples out of their order, which is by label. */
const STRIDES = { sample: 101, training: 7919 };

/** Logistic regression over likeness to each example. It trains in a moment, so it fits whichever embedder is set. */
export class KernelModel {
  readonly #examples: readonly Point[];
  readonly #examplesWith = new Map<string, number[]>();
  readonly #termLengths: number[];
  /** The usual distance between two examples: embedders differ widely in how far apart they put things. */
  readonly #spread: number;
  readonly #weights: Float64Array;

  constructor(examples: readonly Point[], positive: readonly boolean[]) {
    this.#examples = examples;
    for (const [index, { terms }] of examples.entries()) {
      for (const term of terms) this.#examplesWith.set(term, [...(this.#examplesWith.get(term) ?? []), index]);
    }
    this.#termLengths = examples.map((point) => this.#termLength(point));
    const sample = examples.map((point, index) =>
      distance(point, examples[(index * STRIDES.sample + 1) % examples.length] ?? point),
    );
    this.#spread = sample.reduce((sum, value) => sum + value, 0) / sample.length || 1;

    // Likeness is the same both ways, so half of it is enough.
    const kernel = examples.map((point, index) => this.likeness(point, index + 1));
    for (const [row, likeness] of kernel.entries()) {
      for (let column = row + 1; column < kernel.length; column++) likeness[column] = kernel[column]?.[row] ?? 0;
    }
    this.#weights = fit(kernel, positive);
  }

  /** To each of the first `count` examples: in meaning and traits, plus in the words used. */
  likeness(point: Point, count = this.#examples.length): Float64Array {
    const likeness = new Float64Array(this.#examples.length);
    const length = this.#termLength(point);
    for (const term of point.terms) {
      const weight = (TERM_WEIGHT * this.#rarity(term) ** 2) / length;
      for (const index of this.#examplesWith.get(term) ?? [])
        likeness[index] = (likeness[index] ?? 0) + weight / (this.#termLengths[index] ?? 1);
    }
    for (const [index, example] of this.#examples.slice(0, count).entries()) {
      let differing = 0;
      for (let bits = point.traits ^ example.traits; bits > 0; bits &= bits - 1) differing += 1;
      likeness[index] =
        (likeness[index] ?? 0) + Math.exp(-distance(point, example) / this.#spread - TRAIT_WEIGHT * differing);
    }
    return likeness;
  }

  logOdds(likeness: Float64Array): number {
    return weighted(this.#weights, likeness);
  }

  #rarity(term: string): number {
    return Math.log(this.#examples.length / (1 + (this.#examplesWith.get(term)?.length ?? 0)));
  }

  #termLength({ terms }: Point): number {
    return Math.sqrt([...terms].reduce((sum, term) => sum + this.#rarity(term) ** 2, 0)) || 1;
  }
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** A step for each weight in turn, towards `PENALTY * weight = label - prediction`. */
function fit(kernel: readonly Float64Array[], positive: readonly boolean[]): Float64Array {
  const weights = new Float64Array(kernel.length);
  const steepest = PENALTY + (1 + TERM_WEIGHT) / 4;
  for (let step = 0; step < PASSES * kernel.length; step++) {
    const index = (step * STRIDES.training) % kernel.length;
    const weight = weights[index] ?? 0;
    const predicted = sigmoid(weighted(weights, kernel[index] ?? weights));
    weights[index] = weight + (Number(positive[index]) - predicted - PENALTY * weight) / steepest;
  }
  return weights;
}

function distance({ vector: a }: Point, { vector: b }: Point): number {
  // Four products to a step, since this loop is most of the classifier's own work.
  let likeness = 0;
  let at = 0;
  for (; at + 3 < a.length; at += 4) {
    const first = (a[at] ?? 0) * (b[at] ?? 0) + (a[at + 1] ?? 0) * (b[at + 1] ?? 0);
    likeness += first + ((a[at + 2] ?? 0) * (b[at + 2] ?? 0) + (a[at + 3] ?? 0) * (b[at + 3] ?? 0));
  }
  for (; at < a.length; at++) likeness += (a[at] ?? 0) * (b[at] ?? 0);
  return 1 - likeness;
}

function weighted(weights: Float64Array, values: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < weights.length; index++) sum += (weights[index] ?? 0) * (values[index] ?? 0);
  return sum;
}
