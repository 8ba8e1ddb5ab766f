import { BLOCK_ELEMENTS } from "./elements.ts";
import type { HtmlSink } from "./feed-html.ts";
import type { Attributes, Flow } from "./flow.ts";

const EMPTY_ELEMENTS = /^(?:area|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** These may be left unclosed, so dropping one could drop the rest of the page. */
const OPTIONAL_END = /^(?:html|body|p|li|dd|dt|option|t[dhr]|thead|tbody|tfoot)$/;
const FURNITURE_ELEMENT = /^(?:footer|noscript|button|select)$/;
const FURNITURE_NAME =
  /(?:^|\s)(?:(?:page-|site-)?(?:bread-?crumbs?(?:[-_]\w+)?|footer)|navbar|skip-link|headerlink|table_of_contents|toc-macro|cookie-(?:banner|notice|consent))(?:\s|$)/i;
const HIDING_STYLE = /display:\s*none|text-decoration(?:-line)?:[^;]*line-through/i;

/** Passes on what a page says, without its breadcrumbs, footers, menus and struck-through text. */
export class PageFilter implements HtmlSink {
  readonly #flow: Flow;
  readonly #keepsNavigation: boolean;
  #dropped: { name: string; depth: number } | undefined;

  constructor(flow: Flow, keepsNavigation: boolean) {
    this.#flow = flow;
    this.#keepsNavigation = keepsNavigation;
  }

  open(name: string, line: number, attributes: Attributes = {}): void {
    if (this.#dropped) {
      if (name === this.#dropped.name) this.#dropped.depth++;
    } else if (this.#isFurniture(name, attributes)) {
      this.#dropped = { name, depth: 1 };
      if (BLOCK_ELEMENTS.has(name)) this.#flow.open("hr", line);
    } else this.#flow.open(name, line, attributes);
  }

  close(name: string, line: number): void {
    if (!this.#dropped) this.#flow.close(name, line);
    else if (name === this.#dropped.name && --this.#dropped.depth === 0) this.#dropped = undefined;
  }

  text(text: string, line: number): void {
    if (!this.#dropped) this.#flow.text(text, line);
  }

  /** An element that never closed has hidden everything after it. */
  get endedInside(): boolean {
    return this.#dropped !== undefined;
  }

  #isFurniture(name: string, { id = "", class: classes = "", role, style = "", ...rest }: Attributes): boolean {
    if (EMPTY_ELEMENTS.test(name) || OPTIONAL_END.test(name)) return false;
    if ((name === "nav" || role === "navigation") && !this.#keepsNavigation) return true;
    return (
      FURNITURE_ELEMENT.test(name) ||
      role === "contentinfo" ||
      HIDING_STYLE.test(style) ||
      FURNITURE_NAME.test(`${id} ${classes} ${rest["aria-label"] ?? ""}`)
    );
  }
}
