/** An empty string stands for "not set". */
export interface ProxySettings {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

export function readProxySettings(env: NodeJS.ProcessEnv): ProxySettings {
  return {
    httpProxy: withScheme(env.http_proxy || env.HTTP_PROXY || ""),
    httpsProxy: withScheme(env.https_proxy || env.HTTPS_PROXY || ""),
    noProxy: withSubdomains(env.no_proxy || env.NO_PROXY || ""),
  };
}

/** curl and pip accept a bare `host:port`, so people's shells hold them. */
function withScheme(proxy: string): string {
  return proxy === "" || proxy.includes("://") ? proxy : `http://${proxy}`;
}

/** For curl and pip, `example.com` also covers its subdomains; undici wants `.example.com` for those. */
function withSubdomains(hosts: string): string {
  return hosts
    .split(/[,\s]+/)
    .flatMap((host) => (/^[a-z]/i.test(host) ? [host, `.${host}`] : [host]))
    .join(",");
}
