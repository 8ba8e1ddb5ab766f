import type { EncoderConfig } from "./encoder-config.ts";
import { quantiseRows, stack, transposeBytes } from "./matrix.ts";
import { ELEMENT_TYPE, type OnnxGraph } from "./onnx-graph.ts";
import type { Matrix, ReadTensor } from "./safetensors.ts";

/** x86 CPUs without VNNI add two byte products in 16 bits. 2 × 255 × 64 fits; larger weights would saturate. */
const WEIGHT_LIMIT = 64;
/** Word vectors are looked up, never multiplied as bytes, so they can use the whole range. */
const WORD_VECTOR_LIMIT = 127;
const TOKEN_AXIS = 1;

/** The parts of a BERT encoder as onnxruntime's fused operators. States are shaped [1, tokens, width]. */
export class EncoderLayers {
  readonly #graph: OnnxGraph;
  readonly #read: ReadTensor;
  readonly #config: EncoderConfig;

  constructor(graph: OnnxGraph, read: ReadTensor, config: EncoderConfig) {
    this.#graph = graph;
    this.#read = read;
    this.#config = config;
  }

  async embeddings(): Promise<string> {
    const graph = this.#graph;
    const ids = graph.tokenInput("input_ids");
    const words = await this.#read("embeddings.word_embeddings.weight");
    const { values, scales } = quantiseRows(words, WORD_VECTOR_LIMIT);
    const wordBytes = graph.apply("Gather", [graph.constant(values, [words.rows, words.columns]), ids]);
    const wordVectors = graph.apply("Mul", [
      graph.apply("Cast", [wordBytes], { to: { int: ELEMENT_TYPE.float } }),
      graph.apply("Gather", [graph.constant(scales, [words.rows, 1]), ids]),
    ]);

    // RoBERTa numbers positions from after its padding token, and has one token type.
    const isBert = this.#config.model_type === "bert";
    const firstPosition = graph.integers(isBert ? 0 : (this.#config.pad_token_id ?? 1) + 1);
    const tokenCount = graph.apply("Shape", [ids], { start: { int: TOKEN_AXIS } });
    const positions = graph.apply("Slice", [
      await this.#matrix("embeddings.position_embeddings.weight"),
      firstPosition,
      graph.apply("Add", [firstPosition, tokenCount]),
    ]);
    const types = graph.apply("Gather", [
      await this.#matrix("embeddings.token_type_embeddings.weight"),
      isBert ? graph.tokenInput("token_type_ids") : graph.integers(0),
    ]);

    const sum = graph.apply("Add", [graph.apply("Add", [wordVectors, positions]), types]);
    return graph.apply("LayerNormalization", [sum, ...(await this.#normaliser("embeddings"))], this.#epsilon());
  }

  async attention(states: string, name: string): Promise<string> {
    const stacked = async (part: string): Promise<Matrix> =>
      stack(await Promise.all(["query", "key", "value"].map((role) => this.#read(`${name}.${role}.${part}`))));
    const { weights, scales } = this.#quantisedWeights(await stacked("weight"));
    const bias = this.#graph.constant((await stacked("bias")).values);
    const input = this.#graph.quantise(states);
    const noMask = "";
    return this.#graph.apply(
      "com.microsoft:QAttention",
      [input.bytes, weights, bias, input.scale, scales, noMask, input.zero],
      { num_heads: { int: this.#config.num_attention_heads } },
    );
  }

  async expand(states: string, name: string): Promise<string> {
    return this.#graph.apply("com.microsoft:Gelu", [await this.#quantisedLinear(states, `${name}.dense`)]);
  }

  /** A linear layer, added to the residual and normalised. */
  async projectAndAdd(input: string, residual: string, name: string): Promise<string> {
    const inputs = [await this.#quantisedLinear(input, `${name}.dense`), residual, ...(await this.#normaliser(name))];
    return this.#graph.apply("com.microsoft:SkipLayerNormalization", inputs, this.#epsilon());
  }

  firstToken(states: string): string {
    return this.#graph.apply("Gather", [states, this.#graph.integers(0)], { axis: { int: TOKEN_AXIS } });
  }

  /** For the small layers of a head, where quantising saves nothing. */
  async exactLinear(input: string, name: string): Promise<string> {
    const weights = this.#graph.apply("Transpose", [await this.#matrix(`${name}.weight`)]);
    return this.#graph.apply("Add", [
      this.#graph.apply("MatMul", [input, weights]),
      await this.#vector(`${name}.bias`),
    ]);
  }

  async #quantisedLinear(input: string, name: string): Promise<string> {
    const { weights, scales } = this.#quantisedWeights(await this.#read(`${name}.weight`));
    const noZeroPoint = "";
    const bias = await this.#vector(`${name}.bias`);
    return this.#graph.apply("com.microsoft:DynamicQuantizeMatMul", [input, weights, scales, noZeroPoint, bias]);
  }

  /** PyTorch keeps a row for each output; ONNX wants a column. */
  #quantisedWeights(matrix: Matrix): { weights: string; scales: string } {
    const { rows, columns } = matrix;
    const { values, scales } = quantiseRows(matrix, WEIGHT_LIMIT);
    return {
      weights: this.#graph.constant(transposeBytes(values, rows, columns), [columns, rows]),
      scales: this.#graph.constant(scales),
    };
  }

  async #normaliser(name: string): Promise<string[]> {
    return [await this.#vector(`${name}.LayerNorm.weight`), await this.#vector(`${name}.LayerNorm.bias`)];
  }

  #epsilon(): { epsilon: { float: number } } {
    return { epsilon: { float: this.#config.layer_norm_eps } };
  }

  async #vector(name: string): Promise<string> {
    return this.#graph.constant((await this.#read(name)).values);
  }

  async #matrix(name: string): Promise<string> {
    const { rows, columns, values } = await this.#read(name);
    return this.#graph.constant(values, [rows, columns]);
  }
}
