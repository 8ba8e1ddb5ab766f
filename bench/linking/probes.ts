import type { OutputOf } from "../../src/action/index.ts";
import type { search } from "../../src/search/index.ts";
import { decisionSubject, personName, serviceName, teamName } from "./wiki.ts";

type Reply = OutputOf<typeof search>;

/** A kind of search about one team of the generated wiki, and how to know its answer. */
export interface Probe {
  name: string;
  query(team: number): string;
  isRight(reply: Reply, team: number): boolean;
}

const names = ({ entities }: Reply): string => entities.map(({ name }) => name).join();

export const PROBES: readonly Probe[] = [
  {
    name: "one hop",
    query: (team) => `Who owns ${serviceName(team, 1)}?`,
    isRight: (reply, team) => names(reply) === teamName(team),
  },
  {
    name: "two hops",
    query: (team) => `Who leads the team that owns ${serviceName(team, 2)}?`,
    isRight: (reply, team) => names(reply) === personName(team, 0),
  },
  {
    name: "the most linked service",
    query: () => `Who owns ${serviceName(0, 0)}?`,
    isRight: (reply) => names(reply) === teamName(0),
  },
  {
    name: "decision in force",
    query: (team) => `${decisionSubject(team)} 30 days`,
    isRight: ({ results: [first] }, team) =>
      first?.decision?.in_force === true && first.title.includes(decisionSubject(team)),
  },
];
