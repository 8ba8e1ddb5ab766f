// Runs the steps on standard input through the built library, and says so as each one returns.
import { writeSync } from "node:fs";
import { json } from "node:stream/consumers";
import { openBrain } from "../../dist/index.js";

const say = (word) => writeSync(1, `${word}\n`);

const steps = await json(process.stdin);
say("opening");
const brain = await openBrain();
say("open");
for (const { action, input } of steps) {
  await brain.call(action, input);
  say("acknowledged");
}
await brain.close();
