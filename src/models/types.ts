/** Queries go ahead of bulk work, and some models embed the two differently. */
export type TextRole = "query" | "passage";

export interface Embedder {
  /** `provider:model`. Stored with every vector: two embedders with one id give comparable vectors. */
  readonly id: string;
  /** How many calls it takes to keep it busy. By default one. */
  readonly callsAtOnce?: number | undefined;
  /** Unit-length vectors in the order of `texts`. Rejects with an `unavailable` error when the model cannot serve. */
  embed(texts: readonly string[], role: TextRole, signal?: AbortSignal): Promise<Float32Array[]>;
}

export interface Reranker {
  readonly id: string;
  /** How well each text answers the query, as a logit. Rejects with an `unavailable` error when it cannot serve. */
  score(query: string, texts: readonly string[], signal?: AbortSignal): Promise<number[]>;
}

/** The words of one text that best answer a question. */
export interface AnswerSpan {
  /** Offsets into the text; `end` is exclusive. */
  start: number;
  end: number;
  /** The span's logit minus that of "this text holds no answer": above 0, the model believes the span. */
  margin: number;
}

/** An extractive question-answering model. It points at words in a text and cannot write any. */
export interface Extractor {
  readonly id: string;
  /** One span for each text. Rejects with an `unavailable` error when the model cannot serve. */
  extract(question: string, texts: readonly string[], signal?: AbortSignal): Promise<AnswerSpan[]>;
}

/** The embedder as the privacy screen needs it: on this machine, and keeping nothing of what it reads. */
export interface ScreeningEmbedder {
  embedText(texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]>;
  /** For the screen's own examples, whose vectors are kept beside the models. */
  embedExamples(texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]>;
}

export interface DownloadProgress {
  model: string;
  receivedBytes: number;
  totalBytes: number | undefined;
}

/** Each as `provider:model`, or `none`. */
export interface ModelChoice {
  embedder: string;
  reranker: string;
  extractor: string;
}

export interface Models {
  /** Undefined when turned off. Nothing is downloaded or loaded until first use. */
  readonly embedder: Embedder | undefined;
  readonly reranker: Reranker | undefined;
  readonly extractor: Extractor | undefined;
  /** Undefined unless the embedder is a local model. */
  readonly screening: ScreeningEmbedder | undefined;
  close(): Promise<void>;
}
