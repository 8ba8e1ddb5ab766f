import { type Command, Option } from "commander";
import { emailRules, emailTypeSave, emailTypes } from "../../email/index.ts";
import { EMAIL_RULES_KEY, memorySave } from "../../memory/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { commaList } from "../arguments.ts";
import { renderRules } from "../email-output.ts";
import { readImport } from "../read-imports.ts";
import type { Session } from "../session.ts";
import { printable, table } from "../terminal.ts";

export function registerStyleCommands(email: Command, session: Session): void {
  email
    .command("rules")
    .description("show the style rules, learn new ones, or propose your own")
    .option("--learn", "propose the edits that reviewers keep making")
    .option("--markdown", "print them as a page to edit")
    .addOption(new Option("--propose <file>", "propose an edited page").conflicts(["learn", "markdown"]))
    .action(async ({ learn, markdown, propose }: { learn?: true; markdown?: true; propose?: string }) => {
      if (propose === undefined) {
        const rules = await session.run(emailRules, { learn });
        return session.print(rules, markdown ? () => printable(rules.markdown.trimEnd()) : renderRules);
      }
      const body = await readImport(propose);
      const saved = await session.run(memorySave, { key: EMAIL_RULES_KEY, tier: "company", body });
      session.print(saved, ({ proposal, message }) => printable(`Proposal ${proposal}. ${message}`));
    });

  email
    .command("types")
    .description("list the types of mail")
    .action(async () =>
      session.print(await session.run(emailTypes, {}), ({ types }) =>
        table(
          ["TYPE", "TEMPLATE", "KEYWORDS"],
          types.map(({ name, edited, keywords }) => [name, edited ? "edited" : "built in", keywords.join(", ")]),
        ),
      ),
    );

  email
    .command("template")
    .description("print a type's template, or set it")
    .argument("<type>")
    .argument("[file]", "the new template, or - for standard input")
    .option("--keywords <words>", "what classifies mail as this type", commaList)
    .option("--reset", "return to the built-in template")
    .action(
      async (type: string, file: string | undefined, { keywords, reset }: { keywords?: string[]; reset?: true }) => {
        if (file !== undefined && reset) throw new OnrecordError("invalid_input", "Give a file or --reset, not both.");
        if (file === undefined && !keywords && !reset) {
          const { types } = await session.run(emailTypes, { type });
          return session.print(types[0], (own) => printable(own?.template ?? ""));
        }
        const template = reset ? null : file && (await readImport(file));
        const saved = await session.run(emailTypeSave, { type, template, keywords });
        session.print(saved, ({ name, edited }) =>
          printable(`Saved ${name}, with ${edited ? "its own" : "the built-in"} template.`),
        );
      },
    );
}
