import { escapeUTF8 as escaped } from "entities";
import { groupBy } from "../../../src/text/lists.ts";
import { goldLinks, type World, type WorldPage } from "../world/world.ts";

const STYLE = `:root{color-scheme:light dark}body{font:16px/1.5 system-ui;margin:0;display:flex}
nav{flex:0 0 18rem;height:100vh;overflow:auto;position:sticky;top:0;padding:0 1rem}nav a{display:block}
main{max-width:48rem;padding:0 2rem}article:not(:target),main:has(:target)>header{display:none}p{white-space:pre-wrap}`;
const LINK = /\[([^[\]]+)\]\((?:\.\.\/)?([^()\s]+?)(?:\.md)?\)/g;

/** One HTML file with no script and no outside resource. Everything from a page goes in as text. */
export function explorerHtml(world: World): string {
  const titles = new Map(world.pages.map(({ slug, title }) => [slug, title]));
  const anchor = (slug: string, label = titles.get(slug) ?? slug): string =>
    titles.has(slug) ? `<a href="#${escaped(slug)}">${escaped(label)}</a>` : escaped(label);
  const withLinks = (text: string): string =>
    // Splitting leaves text, label and target in turn.
    text
      .split(LINK)
      .map((part, at, parts) => (at % 3 === 0 ? escaped(part) : at % 3 === 1 ? anchor(parts[at + 1] ?? "", part) : ""))
      .join("");
  const ends = goldLinks(world).flatMap((link) => [link.subject, link.object].map((slug) => ({ slug, link })));
  const linksOf = groupBy(ends, ({ slug }) => slug);

  const article = ({ slug, title, compiled_truth, timeline }: WorldPage): string => {
    const facts = (linksOf.get(slug) ?? []).map(
      ({ link }) => `<li>${anchor(link.subject)} ${link.type.replace("_", " ")} ${anchor(link.object)}</li>`,
    );
    return `<article id="${escaped(slug)}"><h1>${escaped(title)}</h1><code>${escaped(slug)}</code>
<p>${withLinks(compiled_truth)}</p><p>${withLinks(timeline)}</p>${facts.length > 0 ? `<h2>Answer key</h2><ul>${facts.join("")}</ul>` : ""}</article>`;
  };
  const menu = [...groupBy(world.pages, ({ type }) => type)].map(
    ([type, pages]) =>
      `<details><summary>${escaped(type)} (${pages.length})</summary>${pages.map(({ slug }) => anchor(slug)).join("")}</details>`,
  );
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escaped(world.name)}</title><style>${STYLE}</style><nav><h2>Pages</h2>${menu.join("")}</nav>
<main><header><h1>${escaped(world.name)}</h1><p>Choose one of its ${world.pages.length} pages.</p></header>
${world.pages.map(article).join("\n")}</main></html>\n`;
}
