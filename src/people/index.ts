export {
  personCreate,
  principalDeactivate,
  principalList,
  principalReactivate,
  principalUpdate,
  whoami,
} from "./principal-actions.ts";
export { tokenExpire, tokenList, tokenRevoke } from "./token-actions.ts";
export { tokenCreate } from "./token-create.ts";
