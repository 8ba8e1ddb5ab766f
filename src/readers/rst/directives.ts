import type { BlockList } from "../block-list.ts";
import { csvRows } from "../csv-rows.ts";
import { feedHtml } from "../html/feed-html.ts";
import { Flow } from "../html/flow.ts";
import { capitalise, type Run } from "../lines.ts";
import { addTable, type Row } from "../table.ts";
import { bodyAfter, nextFilled, type Region, runOf, sliceRegion } from "./region.ts";

/** What a directive needs of the parser that met it. */
export interface DirectiveHost {
  list: BlockList;
  inline(run: Run): Run;
  /** Parses nested content. A label goes before its first paragraph. */
  body(region: Region, label?: Run): void;
  /** Nested content as one text. */
  cell(region: Region): Run;
  declare(name: string, value: string): void;
}

interface Directive {
  argument: Run;
  options: Map<string, Run>;
  content: Region;
}

function oneOf(names: string): RegExp {
  return new RegExp(`^(?:${names.split(/\s+/).join("|")})$`);
}

const CODE = oneOf(`code code-block sourcecode parsed-literal doctest testcode testoutput productionlist mermaid uml
  ipython`);
const HIDDEN = oneOf(`toctree contents sectnum include literalinclude highlight index role default-role
  default-domain currentmodule module tabularcolumns testsetup testcleanup target-notes spelling.* auto\\w+ header footer`);
const PICTURE = oneOf("image figure graphviz digraph");
/** Their argument is a condition or a class. */
const WRAPPER = oneOf("only ifconfig container rst-class cssclass grid tab-set tabs hlist glossary");
/** Their argument is a title or a signature, and their name is not shown. */
const TITLED = oneOf(`admonition topic sidebar rubric table centered tab tab-item dropdown .*card epigraph pull-quote
  highlights compound class function method attribute data exception option envvar describe .+:.+`);
const LABELS = new Map([
  ["seealso", "See also:"],
  ["versionadded", "Added in version"],
  ["versionchanged", "Changed in version"],
  ["versionremoved", "Removed in version"],
  ["deprecated", "Deprecated since"],
]);

/** `body` starts just after the directive's two colons. */
export function addDirective(host: DirectiveHost, name: string, body: Region): void {
  if (HIDDEN.test(name)) return;
  const { argument, options, content } = splitDirective(body);
  const { list } = host;
  const addText = (run: Run | undefined): void => run && list.add("paragraph", host.inline(run));

  if (CODE.test(name)) {
    addText(options.get("caption"));
    // With no empty line after the directive, the code follows the language's name directly.
    list.addCode({ line: body.line + 1, text: argument.text.split("\n").slice(1).join("\n") });
    list.addCode(runOf(content));
  } else if (name === "math") {
    list.addCode(argument);
    list.addCode(runOf(content));
  } else if (name === "raw") {
    const flow = new Flow(list);
    if (argument.text === "html") feedHtml(flow, runOf(content));
    flow.end();
  } else if (name === "meta") {
    for (const [key, value] of options) host.declare(key, value.text);
  } else if (name === "list-table" || name === "csv-table") {
    addText(argument);
    addTable(list, tableRows(host, name, { argument, options, content }));
  } else if (PICTURE.test(name)) {
    for (const [key, value] of options) if (key === "alt" || key === "caption") addText(value);
    if (name === "figure") host.body(content);
  } else if (WRAPPER.test(name)) {
    host.body(content);
  } else if (TITLED.test(name)) {
    addText(argument);
    host.body(content);
  } else {
    const label = { line: body.line, text: LABELS.get(name) ?? `${capitalise(name.replaceAll("-", " "))}:` };
    const lines = argument.text.split("\n");
    const gap = Array.from({ length: content.line - body.line - lines.length }, () => "");
    if (LABELS.has(name) && name !== "seealso" && lines[1]) lines[0] += ":";
    host.body({ line: body.line, lines: [...lines, ...gap, ...content.lines] }, label);
  }
}

function splitDirective(body: Region): Directive {
  const options = new Map<string, Run>();
  const argument = { line: body.line, text: body.lines[0] ?? "" };
  let open = argument;
  let at = 1;
  for (let text = body.lines[at]; text; text = body.lines[++at]) {
    const option = /^ *:([\w -]{1,40}):(?: +|$)/.exec(text);
    if (option?.[1]) {
      open = { line: body.line + at, text: text.slice(option[0].length) };
      options.set(option[1], open);
    } else if (open === argument && !argument.text) break;
    else open.text += `\n${text}`;
  }
  return { argument, options, content: sliceRegion(body, at) };
}

function tableRows(host: DirectiveHost, name: string, { options, content }: Directive): Row[] {
  const header = options.get("header");
  const headerRows = Number(options.get("header-rows")?.text ?? 0) + (header ? 1 : 0);
  const rows =
    name === "list-table"
      ? itemsOf(content).map((row) => itemsOf(row).map((cell) => host.cell(cell)))
      : [...(header ? [csvRows(header).flat()] : []), ...csvRows(runOf(content))].map((row) => row.map(host.inline));
  return rows.map((cells, index) => ({ cells, isHeader: index < headerRows }));
}

/** A list's items. A line that lacks its bullet counts as an item too, so that a broken table loses no text. */
function itemsOf(region: Region): Region[] {
  const items: Region[] = [];
  for (let at = nextFilled(region.lines, 0); at < region.lines.length; ) {
    const width = /^[-*+](?: +|$)/.exec(region.lines[at] ?? "")?.[0].length ?? 0;
    const item = bodyAfter(region, at, width, width > 1 ? width : Infinity);
    items.push(item);
    at += item.lines.length;
  }
  return items;
}
