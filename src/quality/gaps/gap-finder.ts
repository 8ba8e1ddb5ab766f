import type { View } from "../../access/index.ts";
import { type AskedQuestion, type AskedQuestions, dayAfter, type WordCheck } from "../../events/index.ts";
import type { Classifier } from "../../privacy/index.ts";
import type { ModelSource, Settings } from "../../settings/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { RecentValues } from "../../text/recent-values.ts";
import { queryTermsOf } from "../../text/terms.ts";
import type { Period } from "../metrics/period.ts";
import { type Cluster, clusterByWords, mergeByMeaning, type Wording } from "./cluster-questions.ts";
import { describeGap, type Gap, mayBeListed } from "./describe-gap.ts";
import { QUESTIONS_KEPT, questionScreen, type ScreenQuestion } from "./screen-questions.ts";
import { stillOpen } from "./still-open.ts";

const LATEST_FAILURES = 5000;
const MOST_GAPS = 20;
/** More than are listed, since some have been filled and some are held. */
const MOST_CANDIDATES = 100;
const MOST_WORDINGS = 20;

interface Parts {
  questions: AskedQuestions;
  settings: Settings;
  models: ModelSource;
}

/** What people asked and the record could not answer, as far as one view may know it. */
export class GapFinder {
  readonly #parts: Parts;
  readonly #vectors = new RecentValues<Float32Array>(QUESTIONS_KEPT);
  readonly #verdicts = new RecentValues<boolean>(QUESTIONS_KEPT);

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async find(
    view: View,
    { since, until }: Period,
    classifier: Classifier | undefined,
    signal: AbortSignal,
  ): Promise<{ gaps: Gap[]; notices: string[] }> {
    const { questions, settings } = this.#parts;
    const { gap_min_askers: leastAskers } = await settings.read();
    const failed = await questions.failed(view, { from: since, before: dayAfter(until) }, LATEST_FAILURES);
    // Someone who marks a refusal right agrees that the record should have no answer.
    const byWords = clusterByWords(failed.filter(({ verdict, shared }) => verdict !== "right" || shared));
    if (!mayBeListed(byWords.flat(), leastAskers)) return { gaps: [], notices: [] };

    const notices: string[] = [];
    const clusters = await this.#mergeByMeaning(byWords, signal).catch((error: unknown) => {
      notices.push(`Knowledge gaps are grouped by their words alone. ${reasonOf(error)}`);
      return byWords;
    });
    const candidates = clusters.filter((cluster) => mayBeListed(cluster, leastAskers)).slice(0, MOST_CANDIDATES);
    if (candidates.length === 0) return { gaps: [], notices };
    const wordings = candidates.flatMap((cluster) => cluster.slice(0, MOST_WORDINGS).map(({ text }) => text));
    const answered = await questions.answered(view, wordings, failed.at(-1)?.at ?? since, LATEST_FAILURES);

    const gaps: Gap[] = [];
    const mayShow = questions.wordCheck(view);
    try {
      const screenQuestion = await questionScreen(classifier, signal, this.#verdicts);
      for (const cluster of candidates) {
        if (gaps.length === MOST_GAPS) break;
        const open = stillOpen(cluster, answered);
        if (!mayBeListed(open, leastAskers)) continue;
        const gap = describeGap(await screened(open, mayShow, screenQuestion), leastAskers);
        if (gap) gaps.push(gap);
      }
    } catch (error) {
      return { gaps: [], notices: [`Knowledge gaps are left out, as they could not be screened. ${reasonOf(error)}`] };
    }
    return { gaps: gaps.sort((a, b) => b.asked - a.asked || b.askers - a.askers), notices };
  }

  /** Only with a local model, which keeps nothing of what it reads. */
  async #mergeByMeaning(clusters: Cluster[], signal: AbortSignal): Promise<Cluster[]> {
    const { embedder, screening } = await this.#parts.models.current();
    if (!embedder || !screening) return clusters;
    return mergeByMeaning(clusters, async (text) => {
      const key = `${embedder.id} ${text}`;
      const vector = this.#vectors.get(key) ?? (await screening.embedText([text], signal))[0] ?? new Float32Array();
      this.#vectors.set(key, vector);
      return vector;
    });
  }
}

/** A held question counts for nothing. Wordings beyond the first few are counted, and so never shown or screened. */
async function screened(
  wordings: readonly Wording[],
  mayShow: WordCheck,
  screenQuestion: ScreenQuestion,
): Promise<Wording[]> {
  const isShared = ({ asked }: Wording): number => Number(asked.some(({ shared }) => shared));
  const passed: Wording[] = [];
  for (const [index, { text, asked }] of wordings.toSorted((a, b) => isShared(b) - isShared(a)).entries()) {
    if (index >= MOST_WORDINGS) {
      passed.push({ text: "", terms: [], asked });
      continue;
    }
    const showable: AskedQuestion[] = [];
    for (const one of asked) if (await mayShow(one)) showable.push(one);
    const question = showable.length > 0 ? await screenQuestion(text) : undefined;
    if (question) passed.push({ text: question, terms: queryTermsOf(question), asked: showable });
  }
  return passed;
}

/** Any other error is a fault, and no reason to carry on. */
function reasonOf(error: unknown): string {
  if (error instanceof OnrecordError) return error.message;
  throw error;
}
