import type { Principal, View } from "../access/index.ts";
import type { AuditLog } from "../events/index.ts";
import { scrubSecrets, scrubValue } from "../privacy/index.ts";
import type { Settings } from "../settings/index.ts";
import { OnrecordError } from "../text/errors.ts";
import type { Supervision } from "../text/progress.ts";
import { type Action, type ActionEvent, type ActionSpec, describeRole, mayCall } from "./action.ts";

const LONGEST_AUDITED_VALUE = 4000;

export interface CallOptions extends Partial<Supervision> {
  /** The interface that carried the call, for the audit log. */
  via?: "cli" | "mcp" | "http" | "library";
  requestId?: string;
  onEvent?(event: ActionEvent): void;
}

export type Dispatch = (
  caller: Principal,
  name: string,
  input: unknown,
  options?: CallOptions,
) => Promise<Record<string, unknown>>;

interface DispatcherParts<Services> {
  actions: readonly Action<Services>[];
  services: Services;
  audit: AuditLog;
  settings: Settings;
  viewFor(caller: Principal): View;
}

/** The one door to every action: authorise, validate, run on the caller's view, audit. */
export function createDispatcher<Services>({
  actions,
  services,
  audit,
  settings,
  viewFor,
}: DispatcherParts<Services>): Dispatch {
  const byName = new Map(actions.map((action) => [action.name, action]));

  return async (caller, name, input, options = {}) => {
    const action = byName.get(name);
    const signal = options.signal ?? new AbortController().signal;
    const noted: Record<string, unknown> = {};
    let outcome = "ok";
    try {
      if (!action) throw unknownAction(name, caller, actions);
      if (!mayCall(caller.roles, action)) {
        throw new OnrecordError(
          "forbidden",
          `${name} needs the ${describeRole(action)} role, which ${caller.name} does not have. Ask an admin for it.`,
        );
      }
      const progress = options.progress ?? ((): void => {});
      const emit = options.onEvent ?? ((): void => {});
      const origin = { via: options.via, requestId: options.requestId };
      const note = (details: object): void => void Object.assign(noted, details);
      const context = { caller, view: viewFor(caller), signal, progress, emit, note, origin };
      return await settings.duringCall(() => action.run(input, context, services));
    } catch (error) {
      outcome = error instanceof OnrecordError ? error.code : signal.aborted ? "cancelled" : "internal";
      throw error instanceof OnrecordError
        ? new OnrecordError(error.code, scrubSecrets(error.message), { cause: error })
        : error;
    } finally {
      const allowed = action !== undefined && outcome !== "forbidden";
      audit.record({
        principal: caller.name,
        // An unknown name is the caller's own text, and could be anything.
        action: action?.name ?? "(unknown)",
        allowed,
        outcome,
        via: options.via ?? "library",
        requestId: options.requestId,
        details: scrubValue({ ...auditedInput(action, input), ...noted }),
      });
      if (!allowed || action?.effect !== "read") await audit.flush();
    }
  };
}

function unknownAction(name: string, caller: Principal, actions: readonly ActionSpec[]): OnrecordError {
  const known = actions.filter((action) => mayCall(caller.roles, action)).map((action) => action.name);
  return new OnrecordError(
    "not_found",
    `There is no action "${name.slice(0, 80)}". You can call: ${known.join(", ")}.`,
  );
}

function auditedInput(action: ActionSpec | undefined, input: unknown): Record<string, unknown> {
  if (typeof input !== "object" || input === null) return {};
  const kept = Object.entries(input)
    .filter(([field, value]) => action?.audited?.includes(field) && value !== undefined)
    .map(([field, value]) => [field, isAuditable(value) ? value : "(left out)"]);
  return Object.fromEntries(kept);
}

/** The input may have failed validation, so it can be of any size and depth. */
function isAuditable(value: unknown): boolean {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  return (
    items.every((item) => item === null || typeof item !== "object") && items.join().length <= LONGEST_AUDITED_VALUE
  );
}
