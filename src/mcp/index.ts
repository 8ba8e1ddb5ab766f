export { createMcpServer } from "./mcp-server.ts";
export { serveMcpOverStdio } from "./serve-stdio.ts";
