export { listFolder, locateFolder } from "./folder/list-folder.ts";
export type { Listing, Skipped, SourceItem } from "./listing.ts";
