/**
 * Makes a value at the first call, and shares it with every call that comes meanwhile or later. A failure is shared
 * but not kept. If the caller who started the work gives up, the next one starts it again.
 */
export function makeOnce<Value>(
  make: (signal: AbortSignal) => Promise<Value>,
): (signal: AbortSignal) => Promise<Value> {
  let attempt: { value: Promise<Value>; signal: AbortSignal } | undefined;
  return async function join(signal: AbortSignal): Promise<Value> {
    signal.throwIfAborted();
    if (!attempt) {
      attempt = { value: make(signal), signal };
      attempt.value.catch(() => (attempt = undefined));
    }
    const joined = attempt;
    try {
      return await unlessAborted(joined.value, signal);
    } catch (error) {
      if (signal.aborted || !joined.signal.aborted) throw error;
      return join(signal);
    }
  };
}

function unlessAborted<Value>(value: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const leave = (): void => reject(signal.reason);
    signal.addEventListener("abort", leave);
    value.then(resolve, reject).finally(() => signal.removeEventListener("abort", leave));
  });
}
