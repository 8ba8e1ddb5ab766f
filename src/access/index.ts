export { type Audience, decodeAudience, grantSchema, storeAudience } from "./audience.ts";
export { Directory } from "./directory.ts";
export { findSource, type Source, visibleSources } from "./find-source.ts";
export {
  actingFor,
  LOCAL_AGENT,
  LOCAL_USER,
  type Principal,
  principalNameSchema,
  ROLES,
  type Role,
  roleSchema,
  seesEverything,
} from "./principal.ts";
export { createView, type PassageScope, type View, type ViewDb } from "./view.ts";
export type { VisibleTables } from "./visibility.ts";
