import { accessSummary, auditTail, doctor, settingsGet, settingsUpdate } from "../admin/index.ts";
import { ask } from "../answer/index.ts";
import {
  personCreate,
  principalDeactivate,
  principalList,
  principalReactivate,
  principalUpdate,
  tokenCreate,
  tokenExpire,
  tokenList,
  tokenRevoke,
  whoami,
} from "../people/index.ts";
import { search } from "../search/index.ts";
import {
  addFolder,
  documentRestrict,
  getDocument,
  listSources,
  sourceDelete,
  sourceShare,
  sourceSync,
  sourceUnshare,
} from "../sources/index.ts";
import { CAPTURE_ACTIONS } from "./captures.ts";
import { DECISION_ACTIONS } from "./decisions.ts";
import { FILE_ACTIONS } from "./files.ts";
import { GRAPH_ACTIONS } from "./graph.ts";

/** Every action. Adding one here gives it an MCP tool, an HTTP route, `onrecord call` and a place in the library. */
export const ACTIONS = [
  search,
  ask,
  getDocument,
  listSources,
  ...GRAPH_ACTIONS,
  ...DECISION_ACTIONS,
  accessSummary,
  ...CAPTURE_ACTIONS,
  addFolder,
  ...FILE_ACTIONS,
  sourceSync,
  sourceDelete,
  sourceShare,
  sourceUnshare,
  documentRestrict,
  whoami,
  tokenCreate,
  tokenList,
  tokenRevoke,
  tokenExpire,
  principalList,
  personCreate,
  principalUpdate,
  principalDeactivate,
  principalReactivate,
  auditTail,
  settingsGet,
  settingsUpdate,
  doctor,
] as const;
