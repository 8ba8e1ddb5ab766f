import { z } from "zod";
import {
  type Directory,
  LOCAL_AGENT,
  type Principal,
  principalNameSchema,
  ROLES,
  roleSchema,
} from "../access/index.ts";
import { OnrecordError } from "../text/errors.ts";

/**
 * Who `onrecord mcp` is on a local brain. A known name brings its groups and roles; any other is an agent in no
 * group. The environment is trusted, because whoever sets it could open the database anyway.
 */
export async function agentIdentity(directory: Directory, env: NodeJS.ProcessEnv): Promise<Principal> {
  const name = env.ONRECORD_PRINCIPAL || LOCAL_AGENT.name;
  const checkedName = principalNameSchema.safeParse(name);
  if (!checkedName.success) {
    throw new OnrecordError(
      "invalid_input",
      `ONRECORD_PRINCIPAL is not valid: ${checkedName.error.issues[0]?.message}.`,
    );
  }
  const principal = (await directory.find(name)) ?? { ...LOCAL_AGENT, name, owner: null };
  if (!env.ONRECORD_ROLES) return principal;

  const roles = z.array(roleSchema).safeParse(env.ONRECORD_ROLES.split(/[\s,]+/).filter(Boolean));
  if (!roles.success) {
    throw new OnrecordError(
      "invalid_input",
      `ONRECORD_ROLES is "${env.ONRECORD_ROLES}". Choose from ${ROLES.join(", ")}.`,
    );
  }
  return { ...principal, roles: roles.data };
}
