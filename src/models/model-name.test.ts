import { expect, it } from "vitest";
import { openModels } from "../../test/support/fake-model-setup.ts";
import { parseModelName } from "./index.ts";

it.each([
  ["embedder", ""],
  ["embedder", "all-MiniLM-L6-v2"],
  ["embedder", "local:../escape"],
  ["embedder", "local:a/b/c"],
  ["embedder", "hash:0"],
  ["embedder", "hash:1e2"],
  ["embedder", "openai-compatible:"],
  ["reranker", "hash"],
  ["extractor", "openai-compatible:model"],
] as const)("refuses the %s %j and names the valid forms", (kind, name) => {
  const refusal = expect.objectContaining({
    code: "invalid_input",
    message: expect.stringContaining("local:ORG/NAME"),
  });
  expect(() => parseModelName(kind, name)).toThrow(refusal);
  expect(() => openModels({ [kind]: name }, {})).toThrow(refusal);
});

it("turns off what is set to none", () => {
  expect(openModels({}, {})).toMatchObject({ embedder: undefined, reranker: undefined, extractor: undefined });
});
