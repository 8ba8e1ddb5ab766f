import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { Tokenizer } from "htmlparser2";
import { countUpTo, lineStartsOf, type Run } from "../lines.ts";
import { HIDDEN_ELEMENTS, isElement } from "./elements.ts";
import type { Attributes, Flow } from "./flow.ts";

export type HtmlSink = Pick<Flow, "open" | "close" | "text">;

/** A page may leave out `</head>`, so there it is the head's parts that are hidden. */
const HIDDEN_IN_PAGE = /^(?:title|script|style|svg|template|xml|ac:parameter)$/;

/**
 * Feeds HTML to a flow. Uses the bare tokenizer, since the parser's tag stack is quadratic in its depth.
 * In prose an unknown tag is shown, as the placeholder that it usually is. In a page it is markup.
 */
export function feedHtml(flow: HtmlSink, { text: html, line }: Run, within: "prose" | "page" = "prose"): void {
  const lineStarts = lineStartsOf(html);
  const lineAt = (offset: number): number => line + countUpTo(lineStarts, offset);
  let tag = { name: "", start: 0 };
  let attributes: Attributes = {};
  let attribute = { name: "", value: "" };
  let hiddenBy: string | undefined;

  const show = (start: number, end: number): void => {
    if (hiddenBy) return;
    const first = lineAt(start);
    for (const [index, text] of html.slice(start, end).split("\n").entries()) {
      flow.text(decodeHTML(text).replaceAll("\n", " "), first + index);
    }
  };
  const open = (end: number, isEmpty: boolean): void => {
    if (hiddenBy) return;
    const isHidden = within === "page" ? HIDDEN_IN_PAGE.test(tag.name) : HIDDEN_ELEMENTS.has(tag.name);
    if (isHidden) hiddenBy = isEmpty ? undefined : tag.name;
    else if (within === "page" || isElement(tag.name)) flow.open(tag.name, lineAt(tag.start), attributes);
    else show(tag.start - 1, end + 1);
  };
  const ignore = (): void => {};

  const tokenizer = new Tokenizer(
    { decodeEntities: false },
    {
      ontext: show,
      onopentagname(start, end) {
        tag = { name: html.slice(start, end).toLowerCase(), start };
        attributes = {};
      },
      onattribname(start, end) {
        attribute = { name: html.slice(start, end).toLowerCase(), value: "" };
      },
      onattribdata(start, end) {
        attribute.value += html.slice(start, end);
      },
      onattribend() {
        attributes[attribute.name] = decodeHTMLAttribute(attribute.value);
      },
      onopentagend: (end) => open(end, false),
      onselfclosingtag: (end) => open(end, true),
      onclosetag(start, end) {
        const name = html.slice(start, end).toLowerCase();
        if (hiddenBy === name) hiddenBy = undefined;
        else if (name === "br") flow.text(" ", lineAt(start));
        else if (!hiddenBy) flow.close(name, lineAt(start));
      },
      onattribentity: ignore,
      oncdata: (start, end, closingLength) => (within === "page" ? show(start, end - closingLength) : undefined),
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
}
