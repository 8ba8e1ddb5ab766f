// A process that opens a store and adds to a counter there, by reading and then writing. It starts on a message.
import { once } from "node:events";
import { openStore } from "../../src/store/index.ts";

process.send("ready");
const [{ location, times }] = await once(process, "message");
const store = await openStore(location);
for (let count = 0; count < times; count++) {
  await store.write(async (tx) => {
    await store.lock(tx, "counter");
    const row = await tx.selectFrom("settings").select("value").where("name", "=", "counter").executeTakeFirst();
    const value = String(Number(row?.value ?? 0) + 1);
    await tx
      .insertInto("settings")
      .values({ name: "counter", value })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
      .execute();
  });
}
await store.close();
process.disconnect();
