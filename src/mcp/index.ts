export { serveMcpOverStdio } from "./serve-stdio.ts";
