import { type Classifier, loadConversationScrubber, loadScreen } from "../../privacy/index.ts";
import { RecentValues } from "../../text/recent-values.ts";

/** What a model said of the latest questions is kept, in memory only, so that a dashboard does not ask it again. */
export const QUESTIONS_KEPT = 5000;

/** Gives the text that colleagues may read, or undefined when the privacy screen holds the question. */
export type ScreenQuestion = (question: string) => Promise<string | undefined>;

/** A question passes the screen as a chat message would, before anyone but its asker reads it. */
export async function questionScreen(
  classifier: Classifier | undefined,
  signal: AbortSignal,
  verdicts = new RecentValues<boolean>(QUESTIONS_KEPT),
): Promise<ScreenQuestion> {
  const screen = new (await loadScreen()).Screen(classifier, false);
  const scrub = await loadConversationScrubber();
  return async (question) => {
    const text = scrub(question);
    const key = `${classifier?.name} ${text}`;
    const held =
      verdicts.get(key) ?? (await screen.judge({ paragraphs: [text], kind: "message" }, signal)) !== undefined;
    // What the floor alone decided, the classifier may decide otherwise once it is back.
    if (!screen.failure) verdicts.set(key, held);
    return held ? undefined : text;
  };
}
