import assert from "node:assert/strict";
import process from "node:process";
import { eq, inArray } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { isUlid, isUuid } from "./ids.js";
import { events, notes, orders } from "./schema.js";

const db = drizzle(process.env.DATABASE_URL);
const first = [];
for (const [table, isId] of [[orders, isUuid], [events, isUlid]]) {
  const rows = await db.insert(table).values([{ total: 1 }, { total: 2 }]).returning();
  rows[0] = (await db.update(table).set({ total: 3 }).where(eq(table.id, rows[0].id)).returning())[0];
  assert.deepEqual(await db.select().from(table).where(inArray(table.id, rows.map((row) => row.id))).orderBy(table.id), rows);
  assert.deepEqual([isId(rows[0].id), isId("junk"), isId(`${rows[0].id}\n`)], [true, false, false]);
  first.push(rows[0]);
}
await db.insert(notes).values({ orderId: first[0].id, eventId: first[1].id });
const [found] = await db.select().from(notes).innerJoin(orders, eq(notes.orderId, orders.id)).innerJoin(events, eq(notes.eventId, events.id));
assert.deepEqual([found.orders, found.events], first);
await db.$client.end();
