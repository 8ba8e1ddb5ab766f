import type { View } from "../access/index.ts";
import { fetchThroughProxy, readProxySettings, requireSafeUrl, rootCauseOf, withoutCredentials } from "../net/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { readAlerts } from "./read-alerts.ts";

const VARIABLE = "ONRECORD_ALERT_WEBHOOK_URL";
const TIMEOUT_MS = 10_000;

/** Posts an alert if the webhook's audience can see it, and says whether it did. */
export async function deliverAlert(
  audience: View,
  id: number,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<boolean> {
  const [alert] = await readAlerts(audience, 1, id);
  if (!alert || alert.delivered_at) return false;
  const { href } = requireSafeUrl(VARIABLE, env[VARIABLE] ?? "", env);
  const summary = `${alert.proposal} ${alert.collisions.map(({ relation, citation }) => `${relation} ${citation}`).join(", ")}`;
  // Chat services show `text`, and read angle brackets in it as mentions and links.
  const text = summary.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ text, alert }),
    redirect: "error",
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  } as const;
  const failure = (cause: string): OnrecordError =>
    new OnrecordError(
      "unavailable",
      `The alert webhook failed: ${withoutCredentials(cause, href)}. Check ${VARIABLE}.`,
    );
  const response = await fetchThroughProxy(href, request, readProxySettings(env)).catch((error: unknown) => {
    throw failure(rootCauseOf(error));
  });
  await response.body?.cancel();
  if (!response.ok) throw failure(`it answered ${response.status}`);
  return true;
}
