import { z } from "zod";
import {
  actingFor,
  type Directory,
  isBuiltIn,
  LOCAL_USER,
  type Member,
  principalNameSchema,
  roleSchema,
} from "../access/index.ts";
import { defineAction } from "../action/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { groupsField, rolesField } from "./fields.ts";
import type { PeopleServices } from "./services.ts";

const identityFields = {
  kind: z.enum(["person", "agent"]),
  owner: z.string().nullable().describe("The person whose access an agent shares"),
  roles: z.array(roleSchema),
  groups: z.array(z.string()),
};

const memberSchema = z.object({
  name: z.string(),
  ...identityFields,
  signs_in: z.boolean().describe("Through the company's provider"),
  departed: z.boolean(),
});

export const whoami = defineAction({
  name: "whoami",
  title: "Show my identity",
  description: "Your name, roles and groups as they stand now.",
  role: "any",
  effect: "read",
  input: z.strictObject({}),
  output: z.object({ principal: z.string(), ...identityFields }),
  handler: async (_input, { caller }) => ({
    ...caller,
    principal: caller.name,
    roles: [...caller.roles],
    groups: [...caller.groups],
  }),
});

export const principalList = defineAction({
  name: "principal_list",
  title: "List people and agents",
  description: "List every person and agent with their roles and groups, those who have left included.",
  role: "admin",
  effect: "read",
  input: z.strictObject({}),
  output: z.object({ principals: z.array(memberSchema) }),
  handler: async (_input, _context, { directory }: PeopleServices) => ({
    principals: (await directory.members()).map(describe),
  }),
});

export const personCreate = defineAction({
  name: "person_create",
  title: "Add a person",
  description:
    "Add a person without a token. Named by email address, they have these roles and groups when they first sign in.",
  role: "admin",
  effect: "write",
  audited: ["name", "roles", "groups"],
  input: z.strictObject({ name: principalNameSchema, roles: rolesField.default([]), groups: groupsField.default([]) }),
  output: memberSchema,
  async handler(person, _context, { directory }: PeopleServices) {
    if (await directory.member(person.name)) {
      throw new OnrecordError("conflict", `${person.name} exists already. Update them instead.`);
    }
    await directory.create({ ...person, kind: "person", owner: null });
    return describe(await findMember(directory, person.name));
  },
});

export const principalUpdate = defineAction({
  name: "principal_update",
  title: "Change roles or groups",
  description: "Set a principal's roles, or have it join or leave groups, from the next call on every server.",
  role: "admin",
  effect: "write",
  audited: ["name", "roles", "add_groups", "remove_groups"],
  input: z.strictObject({
    name: principalNameSchema,
    roles: rolesField.optional().describe("Replaces the roles given here; those from the sign-in provider stay"),
    add_groups: groupsField.default([]),
    remove_groups: groupsField.default([]),
  }),
  output: memberSchema,
  async handler({ name, roles, add_groups, remove_groups }, { caller }, { directory }: PeopleServices) {
    const member = await findMember(directory, name);
    if (name === actingFor(caller) && roles && ![...roles, ...member.fromProvider.roles].includes("admin")) {
      throw new OnrecordError("conflict", "You cannot give up your own admin role. Ask another admin.");
    }
    if (member.owner && add_groups.length > 0) {
      throw new OnrecordError("conflict", `${name} has the groups of ${member.owner}. Change those instead.`);
    }
    const fixed = remove_groups.filter((group) => member.fromProvider.groups.includes(group));
    if (fixed.length > 0) {
      throw new OnrecordError("conflict", `The sign-in provider puts ${name} in ${fixed.join(", ")}. Change it there.`);
    }
    await directory.update(name, { roles, addGroups: add_groups, removeGroups: remove_groups });
    return describe(await findMember(directory, name));
  },
});

export const principalDeactivate = defineAction({
  name: "principal_deactivate",
  title: "Deactivate a person or agent",
  description:
    "End a principal's sessions, tokens and agents at once, and hand on its sources. What it wrote keeps its name.",
  role: "admin",
  effect: "destructive",
  audited: ["name", "successor"],
  input: z.strictObject({
    name: principalNameSchema,
    successor: principalNameSchema.optional().describe("The person who will own, and so see, its sources"),
  }),
  output: memberSchema,
  async handler({ name, successor }, { caller }, { directory }: PeopleServices) {
    await findMember(directory, name);
    if (name === caller.name || name === caller.owner) {
      throw new OnrecordError("conflict", "You cannot deactivate yourself. Ask another admin.");
    }
    if (successor !== undefined) {
      const heir = await directory.member(successor);
      if (heir?.kind !== "person" || heir.departed || successor === name) {
        throw new OnrecordError(
          "not_found",
          `${successor} is not another active person. \`onrecord people\` lists them.`,
        );
      }
    }
    // The local user gains nothing by inheriting; anyone else would, so they must be named.
    await directory.deactivate(name, successor ?? (caller.name === LOCAL_USER.name ? caller.name : undefined));
    return describe(await findMember(directory, name));
  },
});

export const principalReactivate = defineAction({
  name: "principal_reactivate",
  title: "Reactivate a person or agent",
  description: "Let a deactivated principal back in. Its old tokens stay revoked and its sources with their successor.",
  role: "admin",
  effect: "write",
  audited: ["name"],
  input: z.strictObject({ name: principalNameSchema }),
  output: memberSchema,
  async handler({ name }, _context, { directory }: PeopleServices) {
    await findMember(directory, name);
    await directory.reactivate(name);
    return describe(await findMember(directory, name));
  },
});

async function findMember(directory: Directory, name: string): Promise<Member> {
  if (isBuiltIn(name))
    throw new OnrecordError("conflict", `${name} is built in and cannot be changed. Name someone else.`);
  const member = await directory.member(name);
  if (!member)
    throw new OnrecordError("not_found", `There is nobody called ${name}. \`onrecord people\` lists everyone.`);
  return member;
}

function describe(member: Member): z.infer<typeof memberSchema> {
  return { ...member, roles: [...member.roles], groups: [...member.groups], signs_in: member.signsIn };
}
