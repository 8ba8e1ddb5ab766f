import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { Tokenizer } from "htmlparser2";
import { countUpTo, lineStartsOf, type Run } from "../lines.ts";
import { HIDDEN_ELEMENTS, isElement } from "./elements.ts";
import type { Attributes, Flow } from "./flow.ts";

/** Feeds a piece of HTML to a flow. Uses the bare tokenizer, since the parser's tag stack is quadratic in its depth. */
export function feedHtml(flow: Flow, { text: html, line }: Run): void {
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
    if (HIDDEN_ELEMENTS.has(tag.name)) hiddenBy = isEmpty ? undefined : tag.name;
    else if (isElement(tag.name)) flow.open(tag.name, lineAt(tag.start), attributes);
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
      oncdata: ignore,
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
