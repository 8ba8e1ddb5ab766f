import type { Dispatch } from "../action/index.ts";
import type { Store } from "../store/index.ts";
import { ACTIONS } from "./actions.ts";

/**
 * Refuses every call once the brain has been upgraded or restored, since this process could neither audit a read nor
 * know who may see it. And a reply that says "saved" waits until a power cut could not undo it.
 */
export function guardCalls(dispatch: Dispatch, store: Store): Dispatch {
  return async (caller, name, input, options) => {
    await store.requireCurrent();
    const output = await dispatch(caller, name, input, options);
    if (ACTIONS.find((action) => action.name === name)?.effect !== "read") await store.flushToDisk();
    return output;
  };
}
