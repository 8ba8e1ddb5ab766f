/** Takes out quoted mail, but not the answers between the quotes. */
export function withoutHtmlQuotes(html: string): string {
  let depth = 0;
  const parts = (html.split(/<div[^<>]{0,200}divRplyFwdMsg/i, 1)[0] ?? "").split(/(<\/?blockquote\b[^<>]{0,1000}>)/i);
  return parts
    .map((part, at) => {
      if (at % 2 === 0) return depth > 0 ? "" : part;
      depth = Math.max(0, depth + (part.startsWith("</") ? -1 : 1));
      return "<hr>";
    })
    .join("");
}

/** Mail is laid out with tables. One that holds another, or has a single cell, is a frame and not data. */
export function withoutLayoutTables(html: string): string {
  const parts = html.split(/(<\/?t(?:able|head|body|[rdh])\b[^<>]{0,1000}>)/i);
  const open: { tags: number[]; cells: number; holdsTable: boolean }[] = [];
  for (let at = 1; at < parts.length; at += 2) {
    const tag = (parts[at] ?? "").toLowerCase();
    if (tag.startsWith("<table")) {
      const outer = open.at(-1);
      if (outer) outer.holdsTable = true;
      open.push({ tags: [], cells: 0, holdsTable: false });
    }
    const table = tag.startsWith("</table") ? open.pop() : open.at(-1);
    if (!table) continue;
    table.tags.push(at);
    if (/^<t[dh]\b/.test(tag)) table.cells++;
    if (tag.startsWith("</table") && (table.holdsTable || table.cells < 2))
      for (const own of table.tags) parts[own] = (parts[own] ?? "").replace(/\w+/, "div");
  }
  return parts.join("");
}
