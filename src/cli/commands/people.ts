import type { Command } from "commander";
import type { InputOf, OutputOf } from "../../action/index.ts";
import {
  personCreate,
  principalDeactivate,
  principalList,
  principalReactivate,
  principalUpdate,
  tokenCreate,
  tokenExpire,
  tokenList,
  tokenRevoke,
} from "../../people/index.ts";
import { commaList, roleList } from "../arguments.ts";
import type { Session } from "../session.ts";
import { plural, shortTime, table } from "../terminal.ts";

type Member = OutputOf<typeof principalUpdate>;

export function registerTokenCommands(program: Command, session: Session): void {
  const token = program.command("token").description("create, list and end tokens for the team server");

  token
    .command("create")
    .description("create a token, and its principal if that is new")
    .argument("<name>")
    .requiredOption("--roles <roles>", "reader, writer, reviewer, email, admin", roleList)
    .option("--groups <groups>", "groups to join", commaList)
    .option("--person", "the principal is a person, not an agent")
    .option("--for <person>", "the principal is this person's agent, with their access")
    .option("--expires <when>", "a lifetime such as 90d, or the last day as YYYY-MM-DD")
    .action(async (name: string, options: Omit<InputOf<typeof tokenCreate>, "name">) => {
      const created = await session.run(tokenCreate, { name, ...options });
      if (!session.json)
        session.notice(`Created ${created.id} for ${name}. Copy the token now; it is not shown again.`);
      session.print(created, () => created.token);
    });

  token
    .command("list")
    .description("list tokens and sessions")
    .action(async () =>
      session.print(await session.run(tokenList, {}), ({ tokens }) =>
        table(
          ["id", "principal", "roles", "status", "expires"],
          tokens.map(({ id, principal, roles, status, expires_at }) => [
            id,
            principal,
            roles?.join(",") ?? "(session)",
            status,
            expires_at ? shortTime(expires_at) : "never",
          ]),
        ),
      ),
    );

  token
    .command("revoke")
    .description("end a token now, or all of a principal's")
    .argument("<id-or-name>")
    .action(async (id: string) =>
      session.print(
        await session.run(tokenRevoke, { id }),
        ({ revoked }) => `Revoked ${plural(revoked.length, "token")}.`,
      ),
    );

  token
    .command("expire")
    .description("bring a token's end forward")
    .argument("<id>")
    .argument("<when>", "a lifetime such as 12h, or the last day as YYYY-MM-DD")
    .action(async (id: string, expires: string) =>
      session.print(
        await session.run(tokenExpire, { id, expires }),
        ({ expires_at }) => `It ends at ${shortTime(expires_at)}.`,
      ),
    );
}

export function registerPeopleCommands(program: Command, session: Session): void {
  const people = program.command("people").description("list and manage people, agents and their groups");
  const show = (member: Member): void => session.print(member, () => renderMembers([member]));

  people
    .command("list", { isDefault: true })
    .description("list people and agents")
    .action(async () =>
      session.print(await session.run(principalList, {}), ({ principals }) => renderMembers(principals)),
    );

  people
    .command("add")
    .description("add a person by email address, ahead of their first sign-in")
    .argument("<name>")
    .option("--roles <roles>", "roles beside those that the provider gives", roleList)
    .option("--groups <groups>", "groups to join", commaList)
    .action(async (name: string, options: Omit<InputOf<typeof personCreate>, "name">) =>
      show(await session.run(personCreate, { name, ...options })),
    );

  people
    .command("update")
    .description("change a principal's roles or groups")
    .argument("<name>")
    .option("--roles <roles>", "replaces the roles given here", roleList)
    .option("--join <groups>", "groups to join", commaList)
    .option("--leave <groups>", "groups to leave", commaList)
    .action(
      async (name: string, { roles, join, leave }: { roles?: Member["roles"]; join?: string[]; leave?: string[] }) =>
        show(await session.run(principalUpdate, { name, roles, add_groups: join, remove_groups: leave })),
    );

  people
    .command("deactivate")
    .description("end someone's sessions, tokens and agents, and hand on their sources")
    .argument("<name>")
    .option("--successor <person>", "who will own their sources")
    .action(async (name: string, options: { successor?: string }) =>
      show(await session.run(principalDeactivate, { name, ...options })),
    );

  people
    .command("reactivate")
    .description("let a deactivated principal back in")
    .argument("<name>")
    .action(async (name: string) => show(await session.run(principalReactivate, { name })));
}

function renderMembers(members: Member[]): string {
  return table(
    ["name", "kind", "roles", "groups"],
    members.map(({ name, kind, owner, roles, groups, departed }) => [
      departed ? `${name} (departed)` : name,
      owner ? `agent of ${owner}` : kind,
      roles.join(","),
      groups.join(","),
    ]),
  );
}
