import { z } from "zod";
import { decisionSubject, serviceName, teamName, teamPath } from "../linking/wiki.ts";

export const WIKI = "wiki";

/** One thing that a client does. `team` is one of the wiki's, and `serial` is new for each call. */
export interface Task {
  name: string;
  /** How often in twenty calls. */
  share: number;
  action: string;
  input(team: number, serial: number): Record<string, unknown>;
  /** What a right reply looks like. */
  reply(team: number): z.ZodType;
}

const found = (): z.ZodType => z.object({ results: z.array(z.unknown()).min(1) });

export const IMPORT_NOTE: Task = {
  name: "import a note",
  share: 2,
  action: "import_capture",
  input: (team, serial) => ({ kind: "note", content: `Visit ${serial}: the ${teamName(team)} room needs a new lamp.` }),
  reply: () => z.object({ source: z.string() }),
};

export const TASKS: readonly Task[] = [
  {
    name: "keyword search",
    share: 5,
    action: "search",
    input: (team) => ({ query: `${teamName(team)} planning`, mode: "keyword" }),
    reply: found,
  },
  {
    name: "default search",
    share: 3,
    action: "search",
    input: (team) => ({ query: decisionSubject(team) }),
    reply: found,
  },
  {
    name: "graph search",
    share: 2,
    action: "search",
    input: (team) => ({ query: `Who owns ${serviceName(team, 1)}?`, mode: "hybrid" }),
    reply: (team) => z.object({ entities: z.tuple([z.object({ name: z.literal(teamName(team)) })]) }),
  },
  {
    name: "ask",
    share: 3,
    action: "ask",
    input: (team) => ({ question: `How many days is ${decisionSubject(team)}?` }),
    reply: () => z.object({ answer: z.string().includes("90 days") }),
  },
  {
    name: "read a document",
    share: 4,
    action: "get_document",
    input: (team) => ({ source: WIKI, path: teamPath(team) }),
    reply: (team) => z.object({ text: z.string().includes(teamName(team)) }),
  },
  IMPORT_NOTE,
  {
    name: "propose a memory",
    share: 1,
    action: "memory_save",
    input: (team, serial) => ({ key: `lamps/${serial}`, body: `Lamp ${serial} stands in the ${teamName(team)} room.` }),
    reply: () => z.object({ proposal: z.string() }),
  },
];
