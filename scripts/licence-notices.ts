import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Rolldown } from "tsdown";

const PACKAGE_FOLDER = /^.*[/\\]node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice)\b/i;

/** Writes licenses.md beside the bundle, for every package whose code is in it and for those named in `also`. */
export function licenceNotices({ also }: { also: readonly string[] }): Rolldown.Plugin {
  return {
    name: "licence-notices",
    generateBundle(_options, bundle) {
      const modules = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
      const bundled = modules.flatMap((id) => PACKAGE_FOLDER.exec(id.replace("\0", ""))?.[0] ?? []);
      const folders = new Set([...bundled, ...also.map((name) => join("node_modules", name))]);
      const introduction =
        "# Licences\n\nOnrecord's build includes these packages. Those in the web app's code are in web/licenses.md.";
      const source = `${[introduction, ...[...folders].map(noticeOf).sort()].join("\n\n")}\n`;
      this.emitFile({ type: "asset", fileName: "licenses.md", source });
    },
  };
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  if (texts.length === 0) throw new Error(`${name} has no licence file to pass on, so it cannot be bundled.`);
  return [`## ${name} - ${version} (${license})`, ...texts.map(read)].join("\n\n");
}
