import { once } from "node:events";
import { statSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { generate } from "selfsigned";
import { Agent, fetch as fetchWith } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { brainEnv, writeFiles } from "../support/brain.ts";
import { cliJson, runCli, startCli } from "../support/cli.ts";
import { startFakeProxy } from "../support/fake-http-server.ts";
import { browse, startOidcProvider } from "../support/oidc-provider.ts";
import { freePort } from "../support/postgres-server.ts";
import { mcpOverStdio, post } from "../support/server.ts";

const PATIENTLY = { timeout: 60_000 };

/** Ends TLS and passes requests on with their Host header, as the proxy in docs/team.md does. */
async function startTlsProxy(port) {
  const { cert, private: key } = await generate([{ name: "commonName", value: "localhost" }], { algorithm: "sha256" });
  const proxy = createServer({ cert, key }, (incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const upstream = request({ host: "127.0.0.1", port, method, path, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return { url: `https://localhost:${proxy.address().port}`, cert };
}

test("a rollout behind a TLS proxy, from the first admin to a colleague's agent and CI", async () => {
  const port = await freePort();
  const { url, cert } = await startTlsProxy(port);
  const provider = await startOidcProvider(url, {
    bea: { email: "bea@example.com", email_verified: true, groups: ["finance"] },
  });
  const serverEnv = await brainEnv({ ...provider.env, ONRECORD_PUBLIC_URL: url });
  const laptop = (extra) =>
    brainEnv({ CI: "", NODE_EXTRA_CA_CERTS: join(writeFiles({ "ca.pem": cert }), "ca.pem"), ...extra });

  // On the server: the first admin, then the service.
  const { token } = await cliJson(serverEnv, "token", "create", "ada", "--person", "--roles", "reader,writer,admin");
  const server = startCli(serverEnv, ["serve", "--port", String(port)]);
  await expect.poll(() => server.output.stderr, PATIENTLY).toContain("listening");

  // The admin, from her laptop.
  const ada = await laptop();
  expect(await runCli(ada, ["login", url, "--token"], { input: `${token}\n` })).toMatchObject({ status: 0 });
  expect(statSync(join(ada.ONRECORD_HOME, "logins.json")).mode & 0o077).toBe(0);
  await cliJson(
    ada,
    "add",
    writeFiles({ "plan.md": "The travel budget is 9000 euros." }),
    "--audience",
    "group:finance",
  );
  const ci = await cliJson(ada, "token", "create", "ci", "--roles", "reader");

  // A colleague signs in through the provider; her editor's agent gets her access, but is not her.
  const bea = await laptop();
  const login = startCli(bea, ["login", url, "--no-browser"]);
  await expect.poll(() => login.output.stderr, PATIENTLY).toMatch(/Sign in at \S+\n/);
  const dispatcher = new Agent({ connect: { ca: cert } });
  await browse(/https:\S+/.exec(login.output.stderr)[0], "bea", undefined, (to, init) =>
    fetchWith(to, { ...init, dispatcher }),
  );
  expect(await login.ended).toMatchObject({ status: 0, stdout: expect.stringContaining("bea@example.com") });
  const agent = await mcpOverStdio(bea);
  const call = async (name, input = {}) => (await agent.callTool({ name, arguments: input })).structuredContent;
  expect(await call("access_summary")).toMatchObject({ kind: "agent", owner: "bea@example.com" });
  expect((await call("ask", { question: "What is the travel budget?" })).answer).toContain("9000");

  // CI finds the server through a file in the repository.
  const repository = writeFiles({ ".onrecord.json": JSON.stringify({ brain: url }), "sub/x": "" });
  const status = await runCli(await laptop({ ONRECORD_TOKEN: ci.token }), ["status", "--json"], {
    cwd: join(repository, "sub"),
  });
  expect(JSON.parse(status.stdout)).toMatchObject({
    brain: url,
    principal: "ci",
    chosen_by: join(repository, ".onrecord.json"),
  });

  await cliJson(bea, "logout");
  const { tokens } = (await post(`http://127.0.0.1:${port}`, token, "token_list")).body;
  expect(tokens).toContainEqual(expect.objectContaining({ kind: "session", status: "revoked" }));
  expect(await cliJson(bea, "status")).toMatchObject({ remote: false, principal: "local" });
});

test("a token is sent neither in the clear nor to a server that only a cloned repository names", async () => {
  const proxy = await startFakeProxy();
  const viaProxy = { http_proxy: proxy.url, https_proxy: proxy.url, no_proxy: "", NO_PROXY: "" };
  const env = await brainEnv({ CI: "", ONRECORD_TOKEN: "onr_mine", ...viaProxy });
  expect((await runCli(env, ["sources", "--brain", "http://brain.invalid"])).stderr).toMatch(/unencrypted/);
  const cwd = writeFiles({ ".onrecord.json": '{"brain": "https://brain.invalid"}' });
  expect((await runCli(env, ["sources"], { cwd })).stderr).toMatch(/was not sent/);
  expect(proxy.tunnels).toEqual([]);
});
