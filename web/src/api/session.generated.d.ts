// Generated from the actions by `npm run generate`. Do not edit.

/**
 * The reply of `/auth/session`.
 */
export interface BrowserSession {
  version: string;
  /**
   * Where agents reach this server
   */
  origin: string;
  /**
   * People can sign in through OpenID Connect
   */
  has_provider: boolean;
  user: {
    name: string;
    kind: "person" | "agent";
    roles: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
    groups: string[];
    /**
     * Those that the roles allow
     */
    actions: string[];
  } | null;
}
