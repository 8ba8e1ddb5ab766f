import type { Directory, Tokens } from "../access/index.ts";

export interface PeopleServices {
  directory: Directory;
  tokens: Tokens;
}
