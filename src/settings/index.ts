export { ModelSource } from "./model-source.ts";
export { Settings, settingsSchema } from "./settings.ts";
