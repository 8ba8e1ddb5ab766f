import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export const EDITORS = ["claude-code", "cursor", "vscode"] as const;
export type Editor = (typeof EDITORS)[number];

interface EditorConfig {
  file: string;
  /** The object in that file that holds the servers. */
  key: string;
  installed: boolean;
}

/** Where an editor keeps its MCP servers: for one project, or else for the user. */
export function configOf(editor: Editor, project: string | undefined): EditorConfig {
  switch (editor) {
    case "claude-code": {
      const userFile = join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json");
      return {
        file: project ? join(project, ".mcp.json") : userFile,
        key: "mcpServers",
        installed: existsSync(userFile),
      };
    }
    case "cursor": {
      const file = join(project ?? homedir(), ".cursor", "mcp.json");
      return { file, key: "mcpServers", installed: existsSync(join(homedir(), ".cursor")) };
    }
    case "vscode": {
      const profile = join(applicationSettings(), "Code", "User");
      const file = join(project ? join(project, ".vscode") : profile, "mcp.json");
      return { file, key: "servers", installed: existsSync(profile) };
    }
  }
}

function applicationSettings(): string {
  if (process.platform === "win32") return process.env.APPDATA || join(homedir(), "AppData", "Roaming");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  return process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
}
