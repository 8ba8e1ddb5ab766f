import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { startHttpServer } from "./fake-http-server.ts";

/** Counts of the letters a to z, after a constant: not of unit length, as some services' vectors are not. */
function letterCounts(text: string) {
  return [1, ...[..."abcdefghijklmnopqrstuvwxyz"].map((letter) => text.split(letter).length - 1)];
}

/** OpenAI's `POST /v1/embeddings`. Each entry of `script` answers one request in place of the normal reply. */
export async function startFakeEmbeddingsApi(script: ((response: ServerResponse) => void)[] = []) {
  const requests: { path?: string; headers: IncomingHttpHeaders; body: { input: string[] }; at: number }[] = [];
  const { url } = await startHttpServer(async (request, response) => {
    const body = (await json(request)) as { input: string[] };
    requests.push({ path: request.url, headers: request.headers, body, at: Date.now() });
    const scripted = script[requests.length - 1];
    if (scripted) return scripted(response);
    if (body.input.includes("")) return response.writeHead(400).end("input cannot be an empty string");
    const data = body.input.map((text, index) => ({ object: "embedding", index, embedding: letterCounts(text) }));
    response.end(JSON.stringify({ object: "list", data: data.reverse() }));
  });
  return { baseUrl: `${url}/v1`, requests };
}
