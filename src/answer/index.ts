export type { Answerer, AnswerRequest } from "./answerer.ts";
export { ask } from "./ask.ts";
export type { Excerpt } from "./claims.ts";
export { findQuote, quoteHolds } from "./quote.ts";
