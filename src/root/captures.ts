import {
  captureGet,
  captureList,
  importCapture,
  importMarkdown,
  importTranscript,
  quarantineList,
  quarantineReview,
  resanitize,
} from "../captures/index.ts";
import { Quarantine, type Screening } from "../ingest/index.ts";
import type { ScreeningEmbedder } from "../models/index.ts";
import { requireSafeUrl, standardFetch } from "../net/index.ts";
import {
  type Classifier,
  loadJevClassifier,
  loadLocalClassifier,
  loadModelClassifier,
  loadScreen,
  Vault,
} from "../privacy/index.ts";
import type { SettingValues } from "../settings/index.ts";
import { MINUTE_MS, timestamp } from "../text/time.ts";
import type { Parts } from "./extension.ts";
import { screeningModel } from "./screening-model.ts";

export const CAPTURE_ACTIONS = [
  importCapture,
  importTranscript,
  importMarkdown,
  captureList,
  captureGet,
  quarantineList,
  quarantineReview,
  resanitize,
] as const;

interface CaptureWiring {
  screening(): Promise<Screening>;
  services: { quarantine: Quarantine; classifier(): Promise<Classifier | undefined> };
}

export function wireCaptures({ env, home, store, settings, models, events, assembled }: Parts): CaptureWiring {
  const vault = new Vault(home, env);
  /** A local classifier trains on first use, so it is kept for as long as its embedder is. */
  const trained = new WeakMap<ScreeningEmbedder, Classifier>();

  const classifiers: Record<SettingValues["privacy_classifier"], () => Promise<Classifier | undefined>> = {
    deterministic: async () => undefined,
    async local() {
      const { screening: embedder } = await models.current();
      if (!embedder) return undefined;
      const { localClassifier } = await loadLocalClassifier();
      const classifier = trained.get(embedder) ?? localClassifier(embedder.embedExamples, embedder.embedText);
      trained.set(embedder, classifier);
      return classifier;
    },
    async jev() {
      const baseURL = requireSafeUrl("TYPESAFE_BASE_URL", env.TYPESAFE_BASE_URL || "https://api.typesafe.ai", env).href;
      return (await loadJevClassifier()).jevClassifier({
        apiKey: env.TYPESAFE_API_KEY?.trim(),
        baseURL,
        fetch: standardFetch(env),
      });
    },
    async model() {
      return (await loadModelClassifier()).modelClassifier(screeningModel(models, events));
    },
  };
  const classifier = async (): Promise<Classifier | undefined> =>
    classifiers[(await settings.read()).privacy_classifier]();

  return {
    async screening() {
      const { classify_everything, sanitizing, quarantine_hours } = await settings.read();
      const { Screen } = await loadScreen();
      return {
        screen: new Screen(await classifier(), classify_everything),
        sanitizes: sanitizing,
        seal: async (capture) => ({
          sealed: await vault.seal(JSON.stringify(capture), capture.path),
          expires_at: timestamp(quarantine_hours * 60 * MINUTE_MS),
        }),
      };
    },
    services: { quarantine: new Quarantine(store, vault, () => assembled().ingest), classifier },
  };
}
