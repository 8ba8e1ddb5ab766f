import { OnrecordError } from "../text/errors.ts";
import type { HttpContext } from "./context.ts";

export async function readJson(c: HttpContext): Promise<unknown> {
  const text = await c.req.text();
  try {
    return text === "" ? {} : JSON.parse(text);
  } catch {
    throw new OnrecordError("invalid_input", "The body is not valid JSON. Send one JSON object.");
  }
}
