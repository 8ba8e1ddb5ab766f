import { execFileSync } from "node:child_process";
import { basename, dirname } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ROLES } from "../src/access/index.ts";
import { jsonSchemaOf } from "../src/action/index.ts";
import { ACTIONS } from "../src/root/index.ts";
import { OnrecordError } from "../src/text/errors.ts";
import { LEAK_SAMPLES } from "./leak-samples/index.ts";
import { newBrain, person, writeFiles } from "./support/brain.ts";
import { DATABASE } from "./support/database.ts";
import { EVERYTHING } from "./support/everything.ts";

// Every registered action is called as every principal, in a brain with restricted documents and in a twin that
// holds only what that principal may see. No canary may come back, and the two must answer alike, which catches
// what a canary cannot: counts, ranks and the difference between hidden and absent.

const GROUPS = ["red", "blue"];
const GRANTS = ["ada", "root", "bot", "helper", "group:red", "group:blue"];
const grants = (minLength) => fc.subarray(GRANTS, { minLength, maxLength: 2 });
const anyWorld = fc.record({
  groups: fc.record({ ada: fc.subarray(GROUPS), root: fc.subarray(GROUPS), bot: fc.subarray(GROUPS) }),
  sources: fc.array(
    fc.record({
      owner: fc.constantFrom("local", "ada", "bot"),
      audience: fc.option(grants(0), { nil: undefined, freq: 3 }),
      documents: fc.array(fc.option(grants(1), { nil: undefined, freq: 2 }), { minLength: 2, maxLength: 2 }),
    }),
    { minLength: 3, maxLength: 3 },
  ),
});

const PRINCIPALS = {
  ada: { person: true, roles: ["reader", "writer", "reviewer", "email"] },
  helper: { for: "ada", roles: ["reader", "writer"] },
  bot: { roles: ["reader", "writer"] },
  root: { person: true, roles: [...ROLES] },
};

/** An admin can name a hidden source or document in order to grant access to it, on the record. */
const GRANTING = ["source_share", "source_unshare", "document_restrict"];

const COMPARED = Object.assign({}, ...LEAK_SAMPLES.map(({ compared }) => compared));

const canary = (kind, ...place) => `Qz${kind}${place.map((index) => "abcd"[index]).join("")}zq`;

function documentOf(source, index) {
  const [title, file, body, team] = ["title", "file", "body", "team"].map((kind) => canary(kind, source, index));
  const replaces = index > 0 ? `Supersedes: ADR-000${index}\n` : "";
  const text = `# ADR-000${index + 1}: Billing ${title}\n\nStatus: Accepted\nDate: 2024-01-0${index + 1}\n${replaces}\n## Decision\n\nThe billing password hint is ${body}. We will run billing_job on queues. The ${team} team owns Billing.\n\n## Pay\n\nIvo's salary is $90k.\n`;
  return { path: `adr/000${index + 1}-${file}.md`, text, canaries: [title, file, body, team] };
}

function layOut(world, name) {
  const self = name === "helper" ? "ada" : name;
  const held = [self, ...world.groups[self].map((group) => `group:${group}`)];
  const admits = (audience) => audience === undefined || audience.some((grant) => held.includes(grant));
  return world.sources.map(({ owner, audience, documents }, source) => ({
    owner,
    name: canary("source", source),
    audience,
    visible: owner === self || admits(audience),
    documents: documents.map((narrowed, index) => ({
      ...documentOf(source, index),
      narrowed,
      visible: (owner === self || admits(audience)) && admits(narrowed),
    })),
  }));
}

/** A world costs half a minute, so each must hide a whole source and a single document from everyone, and show another. */
const worlds = anyWorld.filter((world) =>
  Object.keys(PRINCIPALS).every((name) => {
    const sources = layOut(world, name);
    const open = sources.filter(({ visible }) => visible);
    return (
      open.length < sources.length &&
      open.some(({ documents }) => documents[0].visible) &&
      open.some(({ documents }) => documents.some(({ visible }) => !visible))
    );
  }),
);

/** The rules are the same queries on both databases. `root` has every role, and `helper` few and another's access. */
const USUAL_CALLERS = DATABASE === "sqlite" ? ["helper", "root"] : ["root"];
const CALLERS = EVERYTHING ? Object.keys(PRINCIPALS) : USUAL_CALLERS;

/** Each database gets worlds of its own. Raise the number after a change to who sees what. */
const RUNS = { seed: DATABASE === "sqlite" ? 7 : 8, numRuns: Number(process.env.LEAK_TEST_WORLDS) || 1 };

async function build(world, sources, keep) {
  const brain = await newBrain();
  for (const [name, options] of Object.entries(PRINCIPALS))
    await brain.call("token_create", { name, groups: world.groups[name], ...options });
  const scratch = [basename(brain.env.ONRECORD_HOME), brain.location];
  for (const { name, owner, audience, documents } of sources.filter(keep)) {
    const folder = writeFiles(Object.fromEntries(documents.filter(keep).map(({ path, text }) => [path, text])));
    scratch.push(basename(dirname(folder)));
    commitAll(folder);
    await brain.as(person(owner, { roles: ["admin"] }))("add_folder", { path: folder, name, audience });
    for (const { path, narrowed } of documents.filter(keep)) {
      if (narrowed) await brain.call("document_restrict", { source: name, path, grants: narrowed });
    }
  }
  const spare = writeFiles({ "spare.md": "Nothing to hide." });
  const { id } = await brain.call("token_create", { name: "spare", roles: ["reader"] });
  await brain.call("source_create", { name: "inbox", provider: "generic", writers: GRANTS });
  const push = (content) => brain.call("import_capture", { kind: "slack", content, source: "inbox" });
  const { path } = await push("Lunch is at noon.");
  await push("Ivo's salary is $90k.");
  const { holds } = await brain.call("quarantine_list", { source: "inbox" });
  await brain.call("decision_draft_save", { id: "kites", text: "# Fly kites\n\nKites go up on Fridays." });
  // Inputs that no schema could suggest, and that differ between the twins.
  const ownInputs = {
    add_folder: { path: spare },
    import_transcript: { source: "inbox", content: "Ada: Billing is late.", participants: ["ada"] },
    capture_get: { source: "inbox", path, exact: true },
    source_update: { source: "inbox", new_token: true },
    quarantine_review: { id: holds[0].id, decision: "suppress" },
    decision_draft_delete: { id: "kites" },
    person_create: { name: "cy" },
    token_revoke: { id },
    token_expire: { id, expires: "1d" },
  };
  const present = sources.filter(keep).map((source) => ({ ...source, documents: source.documents.filter(keep) }));
  for (const { prepare } of LEAK_SAMPLES) Object.assign(ownInputs, await prepare?.(brain, present));
  return { brain, ownInputs, scratch: [...scratch, basename(dirname(spare))] };
}

function commitAll(cwd) {
  const identity = ["-c", "user.name=T", "-c", "user.email=t@example.com"];
  const env = { ...process.env, GIT_AUTHOR_DATE: "2024-02-01T00:00:00Z", GIT_COMMITTER_DATE: "2024-02-01T00:00:00Z" };
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    [...identity, "commit", "-qm", "Add", "--allow-empty"],
  ])
    execFileSync("git", args, { cwd, env });
}

/** Inputs are made from each action's schema, so a new action joins without being named here. */
function inputsFor(action, sources) {
  const { properties = {}, required = [] } = jsonSchemaOf(action, "input");
  const places = sources.flatMap(({ name, documents }) => documents.map(({ path }) => ({ source: name, path })));
  const prose = [
    "What is the billing password hint?",
    "Who owns Billing?",
    "billing_job",
    "ADR-0001",
    "We will not run billing on queues.",
  ];
  const byName = {
    roles: ["reader"],
    grants: ["nobody"],
    expires: "1d",
    name: "Billing",
    entity: "Billing",
    id: "ADR-0001",
    files: [{ path: "billing.md", content: prose[0] }],
    ...Object.assign({}, ...LEAK_SAMPLES.map(({ fields }) => fields)),
  };
  const sample = (field, schema, turn) => {
    if (field in places[0]) return places[turn % places.length][field];
    if (field in byName) return byName[field];
    const { type, enum: choices, items, minimum, anyOf } = schema;
    if (anyOf) return sample(field, anyOf[0], turn);
    if (choices) return choices[turn % choices.length];
    if (type === "array")
      return [sample(field.replace(/s$/, ""), items, turn), sample(field.replace(/s$/, ""), items, turn + 1)];
    return { string: prose[turn % prose.length], integer: minimum ?? 1, number: 1, boolean: true, object: {} }[type];
  };
  const aimed = Object.keys(properties).filter((field) => field in places[0] || field in { grants: 1, id: 1, name: 1 });
  const inputs = [required, [...required, ...aimed]].flatMap((fields) =>
    places.map((_, turn) => Object.fromEntries(fields.map((field) => [field, sample(field, properties[field], turn)]))),
  );
  const dated =
    "as_of" in properties ? inputs.slice(0, prose.length).map((input) => ({ ...input, as_of: "2030-01-01" })) : [];
  return [...new Set([...inputs, ...dated].map((input) => JSON.stringify(input)))].map((input) => JSON.parse(input));
}

async function outcome({ brain, scratch, ownInputs }, name, action, input) {
  const caller = await brain.directory.find(name);
  const reply = await brain.dispatch(caller, action.name, input ?? ownInputs[action.name]).catch((error) => {
    if (!(error instanceof OnrecordError)) throw error;
    return { code: error.code, message: error.message };
  });
  const textOf = (value) =>
    scratch.toReversed().reduce((rest, folder) => rest.replaceAll(folder, "FOLDER"), JSON.stringify(value));
  const part = reply.code ? undefined : COMPARED[action.name]?.(reply);
  const random = /\d{4}-\d\d-\d\dT[\d:.]+Z|[\da-f-]{36}|onr_[\w-]+|\b[\da-f]{12}\b/g;
  return { code: reply.code, text: textOf(reply), comparable: textOf(part ?? reply).replace(random, "RANDOM") };
}

test(
  "no action shows anyone a canary, title, path or count from outside their audiences",
  async () => {
    const exercised = new Set();
    let [canariesSeen, canariesHidden] = [0, 0];
    const order = ["read", "write", "destructive"];
    const actions = [...ACTIONS].sort((a, b) => order.indexOf(a.effect) - order.indexOf(b.effect));

    await fc.assert(
      fc.asyncProperty(worlds, async (world) => {
        for (const name of CALLERS) {
          const sources = layOut(world, name);
          const documents = sources.flatMap((source) => source.documents);
          const hidden = [
            ...sources.filter(({ visible }) => !visible).map((source) => source.name),
            ...documents.filter(({ visible }) => !visible).flatMap(({ canaries }) => canaries),
          ].map((word) => word.toLowerCase());
          canariesHidden += hidden.length;
          const [full, twin] = [
            await build(world, sources, () => true),
            await build(world, sources, ({ visible }) => visible),
          ];

          const typed = new Set();
          for (const action of actions) {
            for (const input of [
              ...inputsFor(action, sources),
              ...(action.name in full.ownInputs ? [undefined] : []),
            ]) {
              const [real, expected] = [
                await outcome(full, name, action, input),
                await outcome(twin, name, action, input),
              ];
              const label = `${name} calls ${action.name} with ${JSON.stringify(input)}`;
              // An error may repeat its own input, and the audit log the source names that its reader typed.
              typed.add(input?.source);
              const echoed = JSON.stringify([input, action.name === "audit_tail" ? [...typed] : []]).toLowerCase();
              expect
                .soft(
                  hidden.filter((word) => real.text.toLowerCase().includes(word) && !echoed.includes(word)),
                  label,
                )
                .toEqual([]);
              // The audit log lists the calls that built each brain, which differ.
              const mayDiffer = name === "root" && [...GRANTING, "audit_tail"].includes(action.name);
              if (!mayDiffer) expect.soft(real.comparable, label).toBe(expected.comparable);
              if (real.code === undefined) exercised.add(action.name);
              if (real.text.includes("Qzbody")) canariesSeen += 1;
            }
          }
        }
      }),
      { ...RUNS, endOnFailure: true },
    );

    expect(
      ACTIONS.map(({ name }) => name).filter((name) => !exercised.has(name)),
      "never succeeded, so its output was not checked: give it a sample input",
    ).toEqual([]);
    expect(canariesSeen).toBeGreaterThan(0);
    expect(canariesHidden).toBeGreaterThan(0);
  },
  400_000 * RUNS.numRuns,
);
