import { createRemoteJWKSet, errors, type JWTVerifyGetKey, customFetch as joseFetch, jwtVerify } from "jose";
import * as openid from "openid-client";
import type { ProviderIdentity } from "../../access/index.ts";
import { fetchThroughProxy, readProxySettings, rootCauseOf } from "../../net/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { identityOf } from "./claims.ts";
import type { OidcConfig } from "./oidc-config.ts";

const CLOCK_SKEW_SECONDS = 30;

/** What one sign-in must remember between leaving for the provider and coming back. */
export interface SignInChecks {
  state: string;
  nonce: string;
  verifier: string;
}

interface Discovered {
  client: openid.Configuration;
  keys: JWTVerifyGetKey;
}

/** The company's OpenID Connect provider. It is first contacted when needed, so tokens work while it is down. */
export class Provider {
  readonly config: OidcConfig;
  #discovered: Promise<Discovered> | undefined;

  constructor(config: OidcConfig) {
    this.config = config;
  }

  async beginSignIn(redirectUri: string): Promise<{ url: string; checks: SignInChecks }> {
    const { client } = await this.#discover();
    const checks = {
      state: openid.randomState(),
      nonce: openid.randomNonce(),
      verifier: openid.randomPKCECodeVerifier(),
    };
    const url = openid.buildAuthorizationUrl(client, {
      redirect_uri: redirectUri,
      scope: this.config.scopes,
      state: checks.state,
      nonce: checks.nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(checks.verifier),
      code_challenge_method: "S256",
    });
    return { url: url.href, checks };
  }

  async finishSignIn(callback: URL, { state, nonce, verifier }: SignInChecks): Promise<ProviderIdentity> {
    const { client } = await this.#discover();
    let claims: Record<string, unknown>;
    try {
      const expected = {
        expectedState: state,
        expectedNonce: nonce,
        pkceCodeVerifier: verifier,
        idTokenExpected: true,
      };
      const tokens = await openid.authorizationCodeGrant(client, callback, expected);
      const idToken = tokens.claims();
      // By the standard, profile claims may come only from the user-info endpoint.
      const profile =
        idToken && client.serverMetadata().userinfo_endpoint
          ? await openid.fetchUserInfo(client, tokens.access_token, idToken.sub)
          : {};
      claims = { ...profile, ...idToken };
    } catch (error) {
      const refusal = error instanceof openid.AuthorizationResponseError || error instanceof openid.ResponseBodyError;
      const cause = refusal ? error.error : rootCauseOf(error);
      throw new OnrecordError("unauthenticated", `The provider did not complete the sign-in (${cause}). Try again.`);
    }
    return identityOf(this.config, claims, { complete: true });
  }

  /** Checks an OAuth access token's signature, issuer, audience and expiry. */
  async verifyAccessToken(jwt: string, resource: string): Promise<ProviderIdentity> {
    const { client, keys } = await this.#discover();
    const { payload } = await jwtVerify(jwt, keys, {
      issuer: client.serverMetadata().issuer,
      audience: this.config.audience ?? resource,
      requiredClaims: ["exp", "sub"],
      clockTolerance: CLOCK_SKEW_SECONDS,
    }).catch((error: unknown) => {
      if (!(error instanceof errors.JOSEError) || error instanceof errors.JWKSTimeout) throw this.#unreachable(error);
      throw new OnrecordError(
        "unauthenticated",
        `That access token is not valid here (${error.message}). Sign in again.`,
      );
    });
    return identityOf(this.config, payload, { complete: false });
  }

  #discover(): Promise<Discovered> {
    this.#discovered ??= this.#readMetadata().catch((error: unknown) => {
      this.#discovered = undefined;
      throw this.#unreachable(error);
    });
    return this.#discovered;
  }

  async #readMetadata(): Promise<Discovered> {
    const { issuer, clientId, clientSecret, env } = this.config;
    const fetch = async (
      url: string,
      init: Pick<RequestInit, "method" | "headers" | "body" | "signal">,
    ): Promise<Response> => {
      const request = new Request(url, init);
      const body = request.body ? await request.text() : undefined;
      const sent = {
        method: request.method,
        headers: [...request.headers],
        body,
        signal: init.signal,
        redirect: "manual" as const,
      };
      const reply = await fetchThroughProxy(url, sent, readProxySettings(env));
      return new Response(await reply.arrayBuffer(), { status: reply.status, headers: [...reply.headers] });
    };
    const authenticate: openid.ClientAuth = (server, ...rest) => {
      const methods = server.token_endpoint_auth_methods_supported ?? ["client_secret_basic"];
      const withSecret = methods.includes("client_secret_basic") ? openid.ClientSecretBasic : openid.ClientSecretPost;
      return (clientSecret ? withSecret(clientSecret) : openid.None())(server, ...rest);
    };
    const client = await openid.discovery(new URL(issuer), clientId, undefined, authenticate, {
      [openid.customFetch]: fetch,
      timeout: 10,
      // The configuration admits plain HTTP only on this machine, or when told to.
      execute: issuer.startsWith("http:") ? [openid.allowInsecureRequests] : [],
    });
    const { jwks_uri } = client.serverMetadata();
    if (!jwks_uri) throw new Error("its metadata names no signing keys");
    return { client, keys: createRemoteJWKSet(new URL(jwks_uri), { [joseFetch]: fetch }) };
  }

  #unreachable(error: unknown): OnrecordError {
    return new OnrecordError(
      "unavailable",
      `Cannot use the sign-in provider at ${this.config.issuer} (${rootCauseOf(error)}). Try again, or check ONRECORD_OIDC_ISSUER.`,
    );
  }
}
