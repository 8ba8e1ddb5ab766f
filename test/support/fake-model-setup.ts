import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { createModels, type DownloadProgress, type ModelChoice } from "../../src/models/index.ts";

/** A folder with these files, removed when the current test ends. */
export function folderWith(files: Record<string, Buffer | string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "onrecord-models-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** The chosen models and no others, closed when the current test ends. */
export function openModels(
  choice: Partial<ModelChoice>,
  env: NodeJS.ProcessEnv,
  onDownload?: (progress: DownloadProgress) => void,
) {
  const models = createModels(
    { embedder: "none", reranker: "none", extractor: "none", ...choice },
    { env, onDownload },
  );
  onTestFinished(() => models.close());
  return models;
}
