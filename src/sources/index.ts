export { addFolder } from "./add-folder.ts";
export { getDocument } from "./get-document.ts";
export { listSources } from "./list-sources.ts";
export { documentRestrict, sourceShare, sourceUnshare } from "./sharing.ts";
export { sourceDelete } from "./source-delete.ts";
export { sourceSync } from "./source-sync.ts";
export type { SyncReport } from "./sync-source.ts";
