export { joinedIds, splitIds } from "../store/index.ts";
export {
  type Audience,
  audiencesOf,
  decodeAudience,
  granteesOf,
  grantSchema,
  isGroupGrant,
  setCircleGrants,
  storeAudience,
} from "./audience.ts";
export { Directory, isBuiltIn, type Member } from "./directory.ts";
export { findSource, type Source, visibleSources } from "./find-source.ts";
export { MEMORY_SOURCE } from "./memory-rules.ts";
export {
  actingFor,
  agentOf,
  CONTROL_CHARACTERS,
  decodeRoles,
  groupNameSchema,
  LOCAL_AGENT,
  LOCAL_USER,
  type Principal,
  principalNameSchema,
  ROLES,
  type Role,
  roleSchema,
  seesEverything,
  withRolesLimitedTo,
} from "./principal.ts";
export { type ProviderIdentity, SignIns } from "./sign-ins.ts";
export { type Credential, RefusedToken, Tokens } from "./tokens.ts";
export { createView, type DocumentScope, type View } from "./view.ts";
export type { VisibleTables } from "./visibility.ts";
