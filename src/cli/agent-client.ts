import { LOCAL_AGENT, type Principal, principalNameSchema, ROLES, type Role, roleSchema } from "../access/index.ts";
import { type Client, callAction } from "../action/index.ts";
import { whoami } from "../people/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { remoteClient } from "./remote/remote-client.ts";
import { tokenFor } from "./remote/target.ts";
import type { Session } from "./session.ts";

interface AgentClient {
  client: Client;
  roles(): Promise<readonly Role[]>;
}

/** The brain as `onrecord mcp` reaches it. By default that is as the user's agent, never as the user. */
export async function agentClient(session: Session): Promise<AgentClient> {
  const roles = rolesFromEnvironment();
  const target = session.target();
  const { server } = target;
  if (server) {
    const client = remoteClient(server, () => tokenFor(server, target, process.env), roles ?? LOCAL_AGENT.roles);
    return { client, roles: async () => (await callAction(client, whoami, {})).roles };
  }

  // The environment is trusted, because whoever sets it could open the database anyway.
  const name = nameFromEnvironment();
  const { dispatch, directory } = await session.brain();
  const identity = async (): Promise<Principal> => {
    const principal = (await directory.find(name)) ?? { ...LOCAL_AGENT, name, owner: null };
    return { ...principal, roles: roles ?? principal.roles };
  };
  return {
    client: { call: async (action, input, options) => dispatch(await identity(), action, input, options) },
    roles: async () => (await identity()).roles,
  };
}

function nameFromEnvironment(): string {
  const name = principalNameSchema.safeParse(process.env.ONRECORD_PRINCIPAL || LOCAL_AGENT.name);
  if (name.success) return name.data;
  throw new OnrecordError("invalid_input", `ONRECORD_PRINCIPAL is not valid: ${name.error.issues[0]?.message}.`);
}

function rolesFromEnvironment(): Role[] | undefined {
  const listed = process.env.ONRECORD_ROLES;
  if (!listed) return undefined;
  const roles = roleSchema.array().safeParse(listed.split(/[\s,]+/).filter(Boolean));
  if (roles.success) return roles.data;
  throw new OnrecordError("invalid_input", `ONRECORD_ROLES is "${listed}". Choose from ${ROLES.join(", ")}.`);
}
