import { accessSummary, doctor, settingsGet, settingsUpdate } from "../admin/index.ts";
import { ask } from "../answer/index.ts";
import { search } from "../search/index.ts";
import { addFolder, getDocument, listSources, sourceDelete, sourceSync } from "../sources/index.ts";

/** Every action. Adding one here gives it an MCP tool, `onrecord call` and a place in the library. */
export const ACTIONS = [
  search,
  ask,
  getDocument,
  listSources,
  accessSummary,
  addFolder,
  sourceSync,
  sourceDelete,
  settingsGet,
  settingsUpdate,
  doctor,
] as const;
