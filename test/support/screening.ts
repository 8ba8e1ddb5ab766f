import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { startHttpServer } from "./fake-http-server.ts";
import { storedText } from "./stored-text.ts";

/** The keyword index folds words and compresses their prefixes, so only a tail would show. */
export async function expectNotStored(brain, ...canaries) {
  await brain.audit.flush();
  const stored = await storedText(brain.env);
  expect(canaries.filter((canary) => stored.includes(canary.slice(-7).toLowerCase()))).toEqual([]);
}

/** A JSON service on loopback. `reply` gives a body, or a status to fail with. */
export async function startJsonService(reply) {
  const requests = [];
  const { url } = await startHttpServer(async (request, response) => {
    const body = JSON.parse(await text(request));
    requests.push({ path: request.url, headers: request.headers, body });
    const answer = reply(body);
    response.writeHead(typeof answer === "number" ? answer : 200, { "content-type": "application/json" });
    response.end(JSON.stringify(typeof answer === "number" ? { error: { message: JSON.stringify(body) } } : answer));
  });
  return { url, requests };
}

/** TypeSafe's API. `scores` gives the categories that are not 0, or a status to fail with. */
export async function startJev(scores) {
  const service = await startJsonService(({ state, questions }) => {
    const given = scores(state);
    if (typeof given === "number") return given;
    const answers = Object.keys(questions).map((name) => [name, { type: "noul", noul: given[name] ?? 0 }]);
    return { model: "jev-latest", answers: Object.fromEntries(answers), usage: { input_tokens: 1, output_tokens: 1 } };
  });
  return { ...service, env: { TYPESAFE_BASE_URL: service.url, TYPESAFE_API_KEY: "test-key" } };
}
