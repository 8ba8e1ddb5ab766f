import { APIError, APITimeoutError, noul, TypeSafeClient } from "@typesafe-ai/sdk";
import { z } from "zod";
import { OnrecordError } from "../../text/errors.ts";
import { CATEGORIES } from "../policy.ts";
import { byCategory, type Classifier, MATTERS, NOT_A_MATTER, type Scores, scoreInParts } from "./classifier.ts";

export interface JevConnection {
  apiKey: string | undefined;
  baseURL: string;
  fetch: typeof fetch;
}

const questions = Object.fromEntries(
  CATEGORIES.map((category) => [
    category,
    noul(`Does this workplace text reveal ${MATTERS[category]}? ${NOT_A_MATTER}`),
  ]),
);

/** The SDK does not check replies, and a missing answer must not pass for a no. */
const replySchema = z.object({
  answers: z.object(
    Object.fromEntries(CATEGORIES.map((category) => [category, z.object({ noul: z.number().min(0).max(1) })])),
  ),
});

/** TypeSafe's Jev, asked one yes-or-no question for each category. */
export function jevClassifier(connection: JevConnection): Classifier {
  const score = async (state: string, signal: AbortSignal): Promise<Scores> => {
    if (!connection.apiKey) throw unavailable("it has no key");
    try {
      // At its debug level, which a variable can set, the SDK logs what it sends.
      const client = new TypeSafeClient({ ...connection, logLevel: "off" });
      const { answers } = replySchema.parse(await client.systemOne({ state, questions }, { signal }));
      return byCategory((category) => answers[category]?.noul ?? 1);
    } catch (error) {
      // A refusal can quote the text, so only its status is passed on.
      if (error instanceof APIError) throw unavailable(`it answered ${error.status}`);
      if (error instanceof z.ZodError) throw unavailable("its reply did not answer every question");
      throw unavailable(error instanceof APITimeoutError ? "it did not answer in time" : "it could not be reached");
    }
  };
  return {
    name: "jev",
    onFailure: "fail",
    classify: ({ paragraphs }, signal) => scoreInParts(paragraphs, (text) => score(text, signal)),
  };
}

function unavailable(cause: string): OnrecordError {
  return new OnrecordError(
    "unavailable",
    `The privacy classifier Jev is unavailable: ${cause}. Nothing unscreened was stored. Check TYPESAFE_API_KEY and TYPESAFE_BASE_URL, then try again.`,
  );
}
