// Release 1.17.0 ships without its declarations. This is the part that Onrecord uses.
declare module "onnxruntime-node" {
  export interface Tensor {
    readonly dims: readonly number[];
    readonly data: unknown;
  }

  export interface InferenceSession {
    readonly inputNames: readonly string[];
    run(feeds: Record<string, Tensor>): Promise<Record<string, Tensor>>;
  }

  const runtime: {
    Tensor: new (type: "int64", data: BigInt64Array, dims: readonly number[]) => Tensor;
    InferenceSession: {
      create(
        graph: string | Uint8Array,
        options: { intraOpNumThreads: number; logSeverityLevel: number },
      ): Promise<InferenceSession>;
    };
  };
  export default runtime;
}
