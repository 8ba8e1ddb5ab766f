import protobuf, { type Writer } from "protobufjs/minimal.js";

type TensorData = Float32Array | Int8Array | BigInt64Array;
type Attributes = Record<string, { int: number } | { float: number }>;

// The numbers below are those of onnx.proto.
const MODEL = { irVersion: 1, producer: 2, graph: 7, opset: 8 };
const OPSET = { domain: 1, version: 2 };
const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 };
const NODE = { input: 1, output: 2, operator: 4, attribute: 5, domain: 7 };
const ATTRIBUTE = { name: 1, float: 2, int: 3, type: 20 };
const ATTRIBUTE_TYPE = { float: 1, int: 2 };
const TENSOR = { dimension: 1, elementType: 2, name: 8, rawData: 9 };
const VALUE = { name: 1, type: 2 };
const TYPE = { tensor: 1 };
const TENSOR_TYPE = { elementType: 1, shape: 2 };
const SHAPE = { dimension: 1 };
const DIMENSION = { size: 1, name: 2 };
export const ELEMENT_TYPE = { float: 1, int8: 3, int64: 7 };

const IR_VERSION = 8;
const OPSETS = { "": 17, "com.microsoft": 1 };

/** Builds an ONNX model. Values are referred to by name, and an empty name skips an optional input. */
export class OnnxGraph {
  readonly #graph = new Message().text(GRAPH.name, "encoder");
  #valueCount = 0;

  /** One text's tokens, shaped [1, tokens]. */
  tokenInput(name: string): string {
    const shape = new Message()
      .child(SHAPE.dimension, new Message().int(DIMENSION.size, 1))
      .child(SHAPE.dimension, new Message().text(DIMENSION.name, "tokens"));
    const type = new Message().int(TENSOR_TYPE.elementType, ELEMENT_TYPE.int64).child(TENSOR_TYPE.shape, shape);
    this.#graph.child(GRAPH.input, describeValue(name, type));
    return name;
  }

  floatOutput(name: string, value: string): void {
    this.#node("Identity", [value], [name], {});
    this.#graph.child(
      GRAPH.output,
      describeValue(name, new Message().int(TENSOR_TYPE.elementType, ELEMENT_TYPE.float)),
    );
  }

  constant(data: TensorData, shape: readonly number[] = [data.length]): string {
    const name = this.#newName();
    const tensor = new Message();
    for (const size of shape) tensor.int(TENSOR.dimension, size);
    tensor.int(TENSOR.elementType, elementTypeOf(data)).text(TENSOR.name, name);
    tensor.bytes(TENSOR.rawData, new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    this.#graph.child(GRAPH.initializer, tensor);
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  /** Adds an operator with one output. onnxruntime's own operators are written `com.microsoft:Name`. */
  apply(operator: string, inputs: readonly string[], attributes: Attributes = {}): string {
    const output = this.#newName();
    this.#node(operator, inputs, [output], attributes);
    return output;
  }

  /** Turns floats into bytes, with a range chosen when the graph runs. */
  quantise(input: string): { bytes: string; scale: string; zero: string } {
    const [bytes, scale, zero] = [this.#newName(), this.#newName(), this.#newName()];
    this.#node("DynamicQuantizeLinear", [input], [bytes, scale, zero], {});
    return { bytes, scale, zero };
  }

  serialise(): Uint8Array {
    const model = new Message().int(MODEL.irVersion, IR_VERSION).text(MODEL.producer, "onrecord");
    for (const [domain, version] of Object.entries(OPSETS)) {
      model.child(MODEL.opset, new Message().text(OPSET.domain, domain).int(OPSET.version, version));
    }
    return model.child(MODEL.graph, this.#graph).finish();
  }

  #node(operator: string, inputs: readonly string[], outputs: readonly string[], attributes: Attributes): void {
    const [name = operator, domain = ""] = operator.split(":").reverse();
    const node = new Message().text(NODE.operator, name).text(NODE.domain, domain);
    for (const input of inputs) node.text(NODE.input, input);
    for (const output of outputs) node.text(NODE.output, output);
    for (const [key, value] of Object.entries(attributes)) {
      const attribute = new Message().text(ATTRIBUTE.name, key);
      if ("int" in value) attribute.int(ATTRIBUTE.int, value.int).int(ATTRIBUTE.type, ATTRIBUTE_TYPE.int);
      else attribute.float(ATTRIBUTE.float, value.float).int(ATTRIBUTE.type, ATTRIBUTE_TYPE.float);
      node.child(NODE.attribute, attribute);
    }
    this.#graph.child(GRAPH.node, node);
  }

  #newName(): string {
    return `value_${this.#valueCount++}`;
  }
}

function describeValue(name: string, tensorType: Message): Message {
  return new Message().text(VALUE.name, name).child(VALUE.type, new Message().child(TYPE.tensor, tensorType));
}

function elementTypeOf(data: TensorData): number {
  if (data instanceof Float32Array) return ELEMENT_TYPE.float;
  return data instanceof Int8Array ? ELEMENT_TYPE.int8 : ELEMENT_TYPE.int64;
}

const WIRE_TYPE = { varint: 0, delimited: 2, fixed32: 5 };

/** A protobuf message, written field by field. */
class Message {
  readonly #writer = protobuf.Writer.create();

  int(field: number, value: number): this {
    this.#key(field, WIRE_TYPE.varint).int64(value);
    return this;
  }

  float(field: number, value: number): this {
    this.#key(field, WIRE_TYPE.fixed32).float(value);
    return this;
  }

  text(field: number, value: string): this {
    this.#key(field, WIRE_TYPE.delimited).string(value);
    return this;
  }

  bytes(field: number, value: Uint8Array): this {
    this.#key(field, WIRE_TYPE.delimited).bytes(value);
    return this;
  }

  child(field: number, message: Message): this {
    return this.bytes(field, message.finish());
  }

  finish(): Uint8Array {
    return this.#writer.finish();
  }

  #key(field: number, wireType: number): Writer {
    return this.#writer.uint32((field << 3) | wireType);
  }
}
