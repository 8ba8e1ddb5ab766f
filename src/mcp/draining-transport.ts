import { PassThrough, type Readable, type Writable } from "node:stream";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

/** The SDK's stdio transport abandons calls in flight when input ends. This one answers them first. */
export class DrainingTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Settles when the connection has ended. */
  readonly closed: Promise<void>;

  readonly #input: Readable;
  readonly #heldOpen = new PassThrough();
  readonly #stdio: StdioServerTransport;
  readonly #unanswered = new Set<unknown>();
  #inputEnded = false;

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    this.#stdio = new StdioServerTransport(this.#heldOpen, output);
    this.#stdio.onerror = (error) => this.onerror?.(error);
    this.#stdio.onmessage = (message) => {
      this.#track(message);
      this.onmessage?.(message);
    };
    this.closed = new Promise((resolve) => {
      this.#stdio.onclose = () => {
        input.destroy();
        this.onclose?.();
        resolve();
      };
    });
  }

  async start(): Promise<void> {
    await this.#stdio.start();
    const endInput = (): void => {
      // The last message may lack its line break.
      this.#heldOpen.write("\n", () =>
        setImmediate(() => {
          this.#inputEnded = true;
          void this.#closeIfDrained();
        }),
      );
    };
    this.#input.once("end", endInput).once("error", endInput).pipe(this.#heldOpen, { end: false });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    await this.#stdio.send(message);
    if (!("method" in message)) this.#unanswered.delete(message.id);
    await this.#closeIfDrained();
  }

  close(): Promise<void> {
    return this.#stdio.close();
  }

  #track(message: JSONRPCMessage): void {
    if (!("method" in message)) return;
    // A cancelled request gets no answer, and a subscription's comes only when the connection ends.
    if (message.method === "notifications/cancelled") this.#unanswered.delete(message.params?.requestId);
    else if ("id" in message && message.method !== "subscriptions/listen") this.#unanswered.add(message.id);
  }

  async #closeIfDrained(): Promise<void> {
    if (this.#inputEnded && this.#unanswered.size === 0) await this.close();
  }
}
