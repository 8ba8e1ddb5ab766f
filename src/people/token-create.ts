import { z } from "zod";
import {
  type Directory,
  isBuiltIn,
  LOCAL_USER,
  type Member,
  type Principal,
  principalNameSchema,
  type Role,
  roleSchema,
} from "../access/index.ts";
import { defineAction } from "../action/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { expiryField, expiryTime, groupsField, rolesField } from "./fields.ts";
import type { PeopleServices } from "./services.ts";

export const tokenCreate = defineAction({
  name: "token_create",
  title: "Create a token",
  description:
    "Create a bearer token, and its principal if that is new. The token is shown once. People make tokens for their own agents; admins for anyone.",
  role: "any",
  effect: "write",
  audited: ["name", "roles", "groups", "person", "for", "expires"],
  input: z.strictObject({
    name: principalNameSchema,
    roles: rolesField.min(1).describe("The most that this token will ever allow"),
    groups: groupsField.optional().describe("Groups to join; not for a person's agent, which has the person's"),
    person: z.boolean().optional().describe("The principal is a person, not an agent"),
    for: principalNameSchema.optional().describe("The person whose access the agent shares"),
    expires: expiryField.optional(),
  }),
  output: z.object({
    token: z.string(),
    id: z.string(),
    principal: z.string(),
    kind: z.enum(["person", "agent"]),
    owner: z.string().nullable(),
    roles: z.array(roleSchema),
    expires_at: z.string().nullable(),
  }),
  async handler(input, { caller, note }, { directory, tokens }: PeopleServices) {
    const { name, roles, groups = [] } = input;
    const isAdmin = caller.roles.includes("admin");
    const existing = await directory.member(name);
    // Naming a principal that exists is enough to give it another token.
    const kind = input.person || (existing?.kind === "person" && !input.for) ? "person" : "agent";
    const owner = input.for ?? (kind === "person" || isAdmin ? null : caller.name);
    const wanted: Principal = { name, kind, owner, roles, groups };

    if (owner && (kind === "person" || groups.length > 0)) {
      throw new OnrecordError(
        "invalid_input",
        "A person's agent has that person's groups. Leave out groups and person.",
      );
    }
    if (!isAdmin) checkOwnAgent(caller, wanted);
    if (owner) await checkOwner(directory, caller, owner, roles);
    if (existing) checkSamePrincipal(existing, wanted, isAdmin);
    const ends = [input.expires && expiryTime(input.expires), caller.until].flatMap((time) => time || []);
    const expires_at = ends.sort()[0] ?? null;

    if (existing) await directory.update(name, { roles: [...existing.roles, ...roles], addGroups: groups });
    else await directory.create(wanted);
    const issued = await tokens.issue({
      kind: "token",
      principal: name,
      roles,
      createdBy: caller.name,
      expiresAt: expires_at,
    });
    note({ id: issued.id });
    return { ...issued, principal: name, kind, owner, roles, expires_at } as const;
  },
});

function checkOwnAgent(caller: Principal, { name, owner, roles }: Principal): void {
  if (caller.kind !== "person" || owner !== caller.name) {
    throw new OnrecordError(
      "forbidden",
      "Without the admin role, only a person can make a token, and only for their own agent.",
    );
  }
  if (name.includes("@")) {
    throw new OnrecordError(
      "forbidden",
      "Names with @ are kept for people who sign in. Choose another name for the agent.",
    );
  }
  checkHolds(caller, roles);
}

async function checkOwner(
  directory: Directory,
  caller: Principal,
  name: string,
  roles: readonly Role[],
): Promise<void> {
  if (name === LOCAL_USER.name && caller.name !== name) {
    throw new OnrecordError(
      "forbidden",
      "The local user sees everything, so only the local user can have agents made.",
    );
  }
  const owner = await directory.member(name);
  if (owner?.kind !== "person" || owner.departed) {
    throw new OnrecordError("not_found", `There is no active person called ${name}. \`onrecord people\` lists them.`);
  }
  if (owner.signsIn && ![name, LOCAL_USER.name].includes(caller.name)) {
    throw new OnrecordError("forbidden", `${name} signs in through the provider, and makes their own agents' tokens.`);
  }
  // An admin may name more: the agent gains a role if and when its owner does.
  if (!owner.roles.some((role) => roles.includes(role))) checkHolds(owner, roles);
}

function checkHolds(person: Principal, roles: readonly Role[]): void {
  const lacking = roles.filter((role) => !person.roles.includes(role));
  if (lacking.length > 0) {
    throw new OnrecordError(
      "forbidden",
      `An agent cannot exceed its owner, and ${person.name} lacks: ${lacking.join(", ")}.`,
    );
  }
}

function checkSamePrincipal(existing: Member, { name, kind, owner }: Principal, isAdmin: boolean): void {
  if (isBuiltIn(name) || existing.kind !== kind || existing.owner !== owner) {
    const holder = isAdmin && existing.owner ? `an agent of ${existing.owner}` : "another principal";
    throw new OnrecordError("conflict", `The name ${name} belongs to ${holder}. Choose another.`);
  }
  if (existing.departed) {
    throw new OnrecordError("conflict", `${name} is deactivated. An admin can reactivate it; or choose another name.`);
  }
  if (existing.signsIn) {
    throw new OnrecordError(
      "conflict",
      `${name} signs in through the provider, so nobody can be handed a token as them.`,
    );
  }
}
