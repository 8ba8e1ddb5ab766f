export { decodeText } from "./decode-text.ts";
export { type Reader, readerFor } from "./reader-for.ts";
export { splitPassages } from "./split-passages.ts";
