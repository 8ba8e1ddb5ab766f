export { ModelSource } from "./model-source.ts";
export { Settings, type SettingValues, settingsSchema } from "./settings.ts";
