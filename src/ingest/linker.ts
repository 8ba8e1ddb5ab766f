import type { Worker } from "node:worker_threads";
import { hashText } from "../text/hash.ts";
import type { LineRange, Outline } from "../text/outline.ts";
import type { Screening } from "./screen-document.ts";

/** Raise this when reading, scrubbing or analysis changes, so that the next sync reads every file again. */
const PIPELINE_VERSION = 1;

export interface DocumentToLink {
  path: string;
  format: string;
  /** Scrubbed and verbatim. */
  text: string;
  outline: Outline;
}

/** Something that a document declares or names: a person, a service, a decision record. */
export interface Node {
  kind: string;
  name: string;
  /** Stored as JSON, for the feature that made it. */
  details: unknown;
}

/** A typed, directed edge. Its ends are names as written: what they refer to depends on what the reader can see. */
export interface Link {
  type: string;
  subject: string;
  object: string;
  origin: "declared" | "extracted" | "inferred";
  confidence: number;
  lines: LineRange;
  /** Verbatim from `lines`. */
  quote: string;
  starts?: string;
  ends?: string;
  details?: unknown;
}

/** A name by which a query can find the document's nodes and links without reading everyone's. */
export interface LinkName {
  hash: number;
  /** What the document has to do with the name. A document has each hash once in a role. */
  role: string;
}

/** Reads one document alone, so that the graph cannot depend on the order of import. */
export interface Linker {
  name: string;
  /** Changes whenever the same document would give other links. */
  version: string;
  link(document: DocumentToLink): Promise<{ nodes: Node[]; links: Link[]; names?: LinkName[] }>;
}

/** How documents are read right now. One that was stored under another version is read again. */
export interface Pipeline {
  version: string;
  linkers: readonly Linker[];
  /** No part of `version`: a new policy or classifier screens nothing again by itself. */
  screening: Screening;
  /** Starts a thread that runs `serveDrafts` with the same linkers. */
  startThread?(): Worker;
}

export function pipelineOf(linkers: readonly Linker[], screening: Screening): Pipeline {
  return {
    version: hashText([PIPELINE_VERSION, ...linkers.map(({ version }) => version)].join("\n")),
    linkers,
    screening,
  };
}

export interface Linked {
  nodes: (Node & { linker: string })[];
  links: (Link & { linker: string })[];
  names: LinkName[];
}

export async function linkDocument({ linkers }: Pipeline, document: DocumentToLink): Promise<Linked> {
  const linked: Linked = { nodes: [], links: [], names: [] };
  for (const linker of linkers) {
    const { nodes, links, names = [] } = await linker.link(document);
    for (const node of nodes) linked.nodes.push({ ...node, linker: linker.name });
    for (const link of links) linked.links.push({ ...link, linker: linker.name });
    linked.names = linked.names.concat(names);
  }
  return linked;
}
