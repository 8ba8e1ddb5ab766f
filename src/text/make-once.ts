/**
 * Makes a value at the first call, and shares it with every call that comes meanwhile or later. A failure is shared
 * but not kept. If the caller who started the work gives up, the next one starts it again.
 */
export function makeOnce<Value>(
  make: (signal: AbortSignal) => Promise<Value>,
): (signal: AbortSignal) => Promise<Value> {
  let attempt: { value: Promise<Value>; signal: AbortSignal } | undefined;
  return async function join(signal: AbortSignal): Promise<Value> {
    attempt ??= { value: make(signal), signal };
    const joined = attempt;
    try {
      return await joined.value;
    } catch (error) {
      if (attempt === joined) attempt = undefined;
      if (signal.aborted || !joined.signal.aborted) throw error;
      return join(signal);
    }
  };
}
