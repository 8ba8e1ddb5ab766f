export { ACTIONS } from "./actions.ts";
export {
  type BackupReport,
  backUp,
  type RestoreReport,
  restore,
} from "./backup.ts";
export { type Brain, type BrainOptions, composeBrain } from "./brain.ts";
export { homeFolder } from "./home.ts";
export { withPageLinks } from "./page-links.ts";
