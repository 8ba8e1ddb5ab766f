import { join } from "node:path";
import { Tokenizer as LibraryTokenizer } from "@huggingface/tokenizers";
import { z } from "zod";
import { readJson } from "./read-json.ts";

export interface ModelInput {
  ids: number[];
  types: number[];
}

/** A query and a text between the model's markers. The text's tokens are at `textStart` up to `textEnd`. */
interface PairInput extends ModelInput {
  textStart: number;
  textEnd: number;
}

/** The library's declarations do not resolve under NodeNext, so the part in use is declared here. */
interface Library {
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
  token_to_id(token: string): number | undefined;
  post_processor:
    | ((first: string[], second: string[] | null, mark: true) => { tokens: string[]; token_type_ids?: number[] })
    | null;
}

const tokenizerFile = z.looseObject({
  added_tokens: z.array(z.looseObject({ id: z.int(), content: z.string(), special: z.boolean().optional() })),
});

export const MAX_PAIR_TOKENS = 384;
const MAX_QUERY_TOKENS = 96;
/** Far above any language's average. It only spares tokenising a huge text whose end is cut anyway. */
const MOST_CHARACTERS_PER_TOKEN = 16;
/** Stand-ins for the two texts, to learn where the model wants them among its markers. */
const FIRST = "\0first";
const SECOND = "\0second";

export async function loadTokenizer(folder: string): Promise<Tokenizer> {
  const file = await readJson(join(folder, "tokenizer.json"), tokenizerFile);
  const markers = new Map(file.added_tokens.map(({ content, id }) => [content, id]));
  // Without its special tokens, the library reads a "[SEP]" or "</s>" in someone's document as ordinary text.
  const ordinary = file.added_tokens.filter((token) => !token.special);
  return new Tokenizer(new LibraryTokenizer({ ...file, added_tokens: ordinary }, {}), markers);
}

export class Tokenizer {
  readonly #library: Library;
  readonly #markers: ReadonlyMap<string, number>;

  constructor(library: Library, markers: ReadonlyMap<string, number>) {
    this.#library = library;
    this.#markers = markers;
  }

  /** The text's first `limit` tokens, without markers. */
  encode(text: string, limit: number): number[] {
    const start = text.replace(/\s+/g, " ").slice(0, limit * MOST_CHARACTERS_PER_TOKEN);
    return this.#library.encode(start, { add_special_tokens: false }).ids.slice(0, limit);
  }

  single(text: string, maxTokens: number): ModelInput {
    const room = maxTokens - this.#frame([], null).ids.length;
    return this.#frame(this.encode(text, room), null);
  }

  /** Cuts the text to fit. A long query is cut too, so that most of the room is left for the text. */
  pair(query: string, textIds: readonly number[], maxTokens: number): PairInput {
    const queryIds = this.encode(query, Math.min(MAX_QUERY_TOKENS, Math.floor(maxTokens / 4)));
    const room = maxTokens - this.#frame(queryIds, []).ids.length;
    return this.#frame(queryIds, textIds.slice(0, room));
  }

  #frame(first: readonly number[], second: readonly number[] | null): PairInput {
    const template = this.#library.post_processor?.([FIRST], second && [SECOND], true);
    if (!template) throw new Error("its tokenizer.json has no post_processor. Choose another model.");
    const input: PairInput = { ids: [], types: [], textStart: 0, textEnd: 0 };
    for (const [position, token] of template.tokens.entries()) {
      const ids = token === FIRST ? first : token === SECOND ? (second ?? []) : [this.#markerId(token)];
      if (token === SECOND) {
        input.textStart = input.ids.length;
        input.textEnd = input.ids.length + ids.length;
      }
      input.ids.push(...ids);
      input.types.push(...ids.map(() => template.token_type_ids?.[position] ?? 0));
    }
    return input;
  }

  #markerId(token: string): number {
    const id = this.#markers.get(token) ?? this.#library.token_to_id(token);
    if (id === undefined) throw new Error(`its tokenizer.json lacks the marker ${token}. Choose another model.`);
    return id;
  }
}
