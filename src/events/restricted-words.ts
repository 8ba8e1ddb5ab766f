import { createView, Directory, LOCAL_USER, type View } from "../access/index.ts";
import type { Store } from "../store/index.ts";
import { queryTermsOf } from "../text/terms.ts";

/** Whether a question may be shown, as far as its words go. */
export type WordCheck = (asked: { question: string; asker: string }) => Promise<boolean>;

/**
 * Refuses a question with a word, such as a code name, that its asker's documents hold and the reader's do not. It asks
 * about the asker's documents rather than all of them, or a planted question could test what hidden ones contain.
 */
export function wordCheck(store: Store, reader: View): WordCheck {
  const directory = new Directory(store);
  const everything = createView(store, LOCAL_USER);
  const holds = async (view: View, term: string): Promise<boolean> =>
    (await view.byKeywords([term], view.db.selectFrom("documents"), 1)).length > 0;
  const isHidden = remembered(async (term) => !(await holds(reader, term)) && (await holds(everything, term)));
  const knownTo = remembered(async (asker) => {
    const principal = await directory.find(asker);
    // Someone who has left may have seen anything.
    const view = principal ? createView(store, principal) : everything;
    return remembered((term) => holds(view, term));
  });
  return async ({ question, asker }) => {
    for (const term of queryTermsOf(question))
      if ((await isHidden(term)) && (await (await knownTo(asker))(term))) return false;
    return true;
  };
}

function remembered<Value>(find: (key: string) => Promise<Value>): (key: string) => Promise<Value> {
  const found = new Map<string, Promise<Value>>();
  return (key) => {
    const value = found.get(key) ?? find(key);
    found.set(key, value);
    return value;
  };
}
