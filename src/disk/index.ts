export { removeGitLocks, withFolderLock } from "./locks.ts";
export { putInPlace, syncToDisk } from "./put-in-place.ts";
export { renameOver } from "./rename-over.ts";
