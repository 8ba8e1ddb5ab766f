import { decodeHTML } from "entities/decode";
import { Parser } from "htmlparser2";
import type { Block, Outline } from "../../text/outline.ts";
import { type BlockList, tidy } from "../block-list.ts";
import { describe, type Property } from "../describe.ts";
import { concealCells, GuardedList } from "../guarded-list.ts";
import { addUnmarkedTable } from "../tabular/unmarked-table.ts";
import { feedHtml } from "./feed-html.ts";
import { Flow } from "./flow.ts";
import { PageFilter } from "./page-filter.ts";

const HEAD_CHARS = 100_000;
/** A page with less than this beside its navigation is an index, and its links are what it says. */
const INDEX_PAGE_CHARS = 200;
const BYLINE = /^(?:created by|last (?:modified|updated|edited))\b.{0,200} on (.{6,30})$/i;
const BYLINE_BLOCKS = 5;

export function readHtml(html: string): Outline {
  const blocks = htmlBlocks(html);
  const { title, properties } = readHead(html.slice(0, HEAD_CHARS));
  const byline = blocks.slice(0, BYLINE_BLOCKS).flatMap((block) => BYLINE.exec(block.text)?.[1] ?? []);
  const outline = describe(blocks, [...properties, { name: "modified", values: byline }]);
  // A heading further down names a section, not the page.
  const opensWithHeading = blocks.slice(0, BYLINE_BLOCKS).some((block) => block.text === outline.title);
  return title && !opensWithHeading ? { ...outline, title } : outline;
}

/** What a page or a fragment says, with secret cells redacted. */
export function htmlBlocks(html: string): Block[] {
  const { blocks, isWhole } = filteredBlocks(html, false);
  if (!isWhole) return unfiltered(html, new GuardedList()).blocks;
  const chars = blocks.reduce((sum, block) => sum + block.text.length, 0);
  return chars < INDEX_PAGE_CHARS ? filteredBlocks(html, true).blocks : blocks;
}

export function concealHtml(html: string): string {
  return /<table/i.test(html) ? concealCells(html, (list) => unfiltered(html, list)) : html;
}

function filteredBlocks(html: string, keepsNavigation: boolean): { blocks: Block[]; isWhole: boolean } {
  const list = new GuardedList();
  const flow = new Flow(list, addUnmarkedTable);
  const filter = new PageFilter(flow, keepsNavigation);
  feedHtml(filter, { text: html, line: 1 }, "page");
  flow.end();
  return { blocks: list.blocks, isWhole: !filter.endedInside };
}

function unfiltered(html: string, list: BlockList): BlockList {
  const flow = new Flow(list, addUnmarkedTable);
  feedHtml(flow, { text: html, line: 1 }, "page");
  flow.end();
  return list;
}

function readHead(html: string): { title: string; properties: Property[] } {
  const head = html.split(/<body\b|<svg\b/i, 1)[0] ?? "";
  const properties: Property[] = [];
  const parser = new Parser({
    onopentag(tag, { name, property, content }) {
      const key = (name ?? property)?.replace(/^\w+[:.]|_time$/g, "");
      if (tag === "meta" && key && key !== "title" && content) properties.push({ name: key, values: [content] });
    },
  });
  parser.end((head.match(/<meta\b[^<>]{0,2000}>/gi) ?? []).join(""));
  return { title: tidy(decodeHTML(/<title\b[^<>]{0,200}>([^<]{0,500})</i.exec(head)?.[1] ?? "")), properties };
}
