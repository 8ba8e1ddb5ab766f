import type { Zip } from "../archive/open-zip.ts";
import type { BlockList } from "../block-list.ts";
import { walkPart } from "./package.ts";

/** A chart keeps a copy of the values that it shows. Each series becomes a row. */
export async function addChart(zip: Zip, part: string, list: BlockList): Promise<void> {
  let series = new Map<string, Map<string, string>>();
  let role = "";
  let point = "";
  let title = "";
  await walkPart(zip, part, {
    open(name, { idx = "" }) {
      if (name === "ser") series = new Map();
      else if (name === "pt") point = idx;
      else if (/^(?:tx|cat|val|[xy]Val|bubbleSize|errBars)$/.test(name)) role = name;
    },
    close(name, text) {
      if (name === "t") title += text;
      else if (name === "v") series.set(role, (series.get(role) ?? new Map<string, string>()).set(point, text));
      else if (name === "p") {
        list.add("paragraph", { line: 1, text: title });
        title = "";
      } else if (name === "ser") {
        const labels = series.get("cat") ?? series.get("xVal");
        const values = [...(series.get("val") ?? series.get("yVal") ?? [])].map(([at, value]) =>
          [labels?.get(at), Number(Number(value).toPrecision(15)) || value].filter(Boolean).join(": "),
        );
        list.add("row", { line: 1, text: [...(series.get("tx")?.values() ?? []), ...values].join("; ") });
      }
    },
  });
}
