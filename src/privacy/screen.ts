import { OnrecordError } from "../text/errors.ts";
import type { Classifier, Judged } from "./classifiers/classifier.ts";
import { applyFloor } from "./floor/floor.ts";
import { CATEGORIES, type Category, HOLD_FROM, type Verdict } from "./policy.ts";

interface Screened extends Judged {
  /** Matters to look past: those that an admin has released, or that are about to be cut out. */
  waived?: readonly Category[];
}

/** The floor, then the classifier. Make one for each import: a classifier that fails is not asked again. */
export class Screen {
  /** Why the floor is working alone, when that was not the choice. */
  failure: string | undefined;
  readonly #classifier: Classifier | undefined;
  readonly #classifiesEverything: boolean;

  constructor(classifier: Classifier | undefined, classifiesEverything: boolean) {
    this.#classifier = classifier;
    this.#classifiesEverything = classifiesEverything;
  }

  /** What of a page goes to the classifier. */
  get classifies(): "nothing" | "doubts" | "everything" {
    if (!this.#classifier) return "nothing";
    return this.#classifiesEverything ? "everything" : "doubts";
  }

  /** Undefined when the text is allowed. */
  async judge({ paragraphs, kind, waived = [] }: Screened, signal: AbortSignal): Promise<Verdict | undefined> {
    const counted = (categories: Category[]): Verdict["categories"] | undefined => {
      const [first, ...rest] = categories.filter((category) => !waived.includes(category));
      return first && [first, ...rest];
    };
    const floor = applyFloor(paragraphs, kind === "page" ? "published" : "personal");
    const certain = counted(floor.certain);
    if (certain) return { categories: certain, stage: "floor" };

    const asked = kind === "message" || this.#classifiesEverything ? paragraphs : floor.doubtful;
    if (asked.length === 0) return undefined;
    const classifier = this.#classifier;
    if (classifier && !this.failure) {
      try {
        const scores = await classifier.classify({ paragraphs: asked, kind }, signal);
        const scoreOf = (category: Category): number => scores[category] ?? 0;
        const high = CATEGORIES.filter((category) => scoreOf(category) >= HOLD_FROM);
        const categories = counted(high.sort((a, b) => scoreOf(b) - scoreOf(a)));
        return (
          categories && { categories, stage: "classifier", classifier: classifier.name, score: scoreOf(categories[0]) }
        );
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof OnrecordError) || classifier.onFailure === "fail") throw error;
        this.failure = error.message;
      }
    }
    const doubted = counted(floor.doubted);
    const holdsDoubt = kind === "message" || classifier?.onFailure === "hold_doubts";
    return doubted && holdsDoubt ? { categories: doubted, stage: "doubt" } : undefined;
  }
}
