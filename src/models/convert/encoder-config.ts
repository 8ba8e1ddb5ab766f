import { z } from "zod";

/** The config.json of a model that can be converted: any other fails to parse. */
export const encoderConfig = z.object({
  model_type: z.enum(["bert", "roberta", "xlm-roberta"]),
  architectures: z.array(z.string()).default([]),
  hidden_act: z.literal("gelu"),
  position_embedding_type: z.literal("absolute").default("absolute"),
  num_hidden_layers: z.int().positive(),
  num_attention_heads: z.int().positive(),
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.int().nullish(),
});

export type EncoderConfig = z.infer<typeof encoderConfig>;
