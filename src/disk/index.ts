export { renameOver } from "./rename-over.ts";
