import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { convertEncoder } from "../convert/convert-encoder.ts";
import type { DownloadProgress } from "../types.ts";
import type { HubFile, HubRepository } from "./hub.ts";
import { chooseWeights, GRAPH, REQUIRED_FILES, requireFiles } from "./model-files.ts";
import { TRAIT_FILES } from "./model-traits.ts";

const PROGRESS_INTERVAL_MS = 100;

/** Fills `folder` with the model's settings, tokenizer and a graph that is ready to run. */
export async function downloadModel(
  repository: HubRepository,
  folder: string,
  onProgress: (progress: Omit<DownloadProgress, "model">) => void,
): Promise<void> {
  const listing = await repository.list();
  const has = (path: string): boolean => listing.some((file) => file.path === path);
  const select = (paths: readonly string[]): HubFile[] => listing.filter((file) => paths.includes(file.path));
  requireFiles(has);

  // config.json decides which weights to fetch, and so how large the download is.
  for (const file of select(["config.json"])) await repository.download(file, join(folder, file.path), () => {});
  const weights = await chooseWeights(folder, has);
  const files = select([...REQUIRED_FILES, ...TRAIT_FILES, weights.path]).filter(({ path }) => path !== "config.json");

  const totalBytes = files.reduce((sum, file) => sum + (file.expected?.size ?? 0), 0) || undefined;
  let receivedBytes = 0;
  let reportedAt = 0;
  const advance = (count: number): void => {
    receivedBytes += count;
    if (receivedBytes === totalBytes || Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = Date.now();
    onProgress({ receivedBytes, totalBytes });
  };
  advance(0);
  for (const file of files) await repository.download(file, join(folder, file.path), advance);
  onProgress({ receivedBytes, totalBytes: receivedBytes });

  const downloaded = join(folder, weights.path);
  if (weights.convertAs) {
    await convertEncoder(downloaded, weights.convertAs, join(folder, GRAPH));
    await rm(downloaded);
  } else {
    await rename(downloaded, join(folder, GRAPH));
  }
}
