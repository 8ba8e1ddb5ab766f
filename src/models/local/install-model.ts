import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { PINNED_REVISIONS } from "../default-models.ts";
import type { LocalSource } from "../model-name.ts";
import type { DownloadProgress } from "../types.ts";
import type { LocalSettings } from "./local-settings.ts";
import { chooseWeights, GRAPH, requireFiles } from "./model-files.ts";
import { publishFolder } from "./publish-folder.ts";
import { unlessRecentlyFailed } from "./recent-failure.ts";

/** Part of each cached folder's name. Raise it when conversion changes, so that old graphs are rebuilt. */
const CACHE_FORMAT = "v1";

export interface InstalledModel {
  name: string;
  /** Holds config.json and tokenizer.json. */
  folder: string;
  graph: string;
  /** What to do if the files turn out to be damaged. */
  remedy: string;
}

/** Downloads and converts what is not in the cache yet. A cached model needs no network. */
export function installModel(
  source: LocalSource,
  settings: LocalSettings,
  onProgress: (progress: DownloadProgress) => void,
): Promise<InstalledModel> {
  return "folder" in source
    ? installFromFolder(source.folder, settings.cacheDir)
    : installFromHub(source.repository, settings, onProgress);
}

async function installFromHub(
  name: string,
  { cacheDir, hub }: LocalSettings,
  onProgress: (progress: DownloadProgress) => void,
): Promise<InstalledModel> {
  const revision = PINNED_REVISIONS.get(name) ?? "main";
  const folder = join(cacheDir, name, `${revision.slice(0, 12)}-${CACHE_FORMAT}`);
  if (!existsSync(folder)) {
    if (hub.offline) {
      throw new Error(
        "it is not downloaded yet, and HF_HUB_OFFLINE is set. Unset it, or choose a folder with local:/path.",
      );
    }
    const [{ HubRepository }, { downloadModel }] = await Promise.all([
      import("./hub.ts"),
      import("./download-model.ts"),
    ]);
    const repository = new HubRepository(name, revision, hub);
    await unlessRecentlyFailed(folder, hub, () =>
      publishFolder(folder, (draft) =>
        downloadModel(repository, draft, (progress) => onProgress({ model: name, ...progress })),
      ),
    );
  }
  return { name, folder, graph: join(folder, GRAPH), remedy: `Delete ${folder} to download it again.` };
}

/** The user's folder is only read: a graph built from its safetensors goes to the cache. */
async function installFromFolder(folder: string, cacheDir: string): Promise<InstalledModel> {
  if (!existsSync(folder)) throw new Error("there is no such folder. Check the path.");
  const has = (path: string): boolean => existsSync(join(folder, path));
  requireFiles(has);
  const { path, convertAs } = await chooseWeights(folder, has);
  const weights = join(folder, path);
  if (!convertAs) return { name: folder, folder, graph: weights, remedy: "Copy the model there again." };

  const { size, mtimeMs } = await stat(weights);
  const version = createHash("sha256")
    .update(JSON.stringify([weights, size, mtimeMs, convertAs]))
    .digest("hex");
  const converted = join(cacheDir, ".converted", `${version.slice(0, 12)}-${CACHE_FORMAT}`);
  if (!existsSync(converted)) {
    const { convertEncoder } = await import("../convert/convert-encoder.ts");
    await publishFolder(converted, (draft) => convertEncoder(weights, convertAs, join(draft, GRAPH)));
  }
  const remedy = `Copy the model there again, and delete ${converted}.`;
  return { name: folder, folder, graph: join(converted, GRAPH), remedy };
}
