import { destination, type Logger, levels, pino, stdTimeFunctions } from "pino";
import { scrubSecrets } from "../privacy/index.ts";
import { OnrecordError } from "../text/errors.ts";

export type { Logger };

/** JSON lines on standard error. */
export function createLogger(env: NodeJS.ProcessEnv): Logger {
  const level = env.ONRECORD_LOG_LEVEL || "info";
  const known = [...Object.keys(levels.values), "silent"];
  if (!known.includes(level)) {
    throw new OnrecordError("invalid_input", `ONRECORD_LOG_LEVEL is "${level}". Choose from ${known.join(", ")}.`);
  }
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      // Only the stack: drivers hang a failed statement's values on their errors.
      serializers: {
        err: (error: unknown) => scrubSecrets(error instanceof Error ? (error.stack ?? error.message) : String(error)),
      },
    },
    destination({ dest: 2, sync: true }),
  );
}
