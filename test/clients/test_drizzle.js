import assert from "node:assert/strict";
import { eq, gte, inArray, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { customType, integer, pgTable } from "drizzle-orm/pg-core";
import pg from "pg";
import { oldId, oldUuid, since } from "./known_row.js";

const pool = new pg.Pool();
const db = drizzle(pool);

// manual: begin
const ulid = customType({ dataType: () => "ulid" });
const orders = pgTable("orders", {
  id: ulid("id").primaryKey().default(sql`gen_ulid()`),
  parent: ulid("parent"),
  total: integer("total"),
});

const [order] = await db.insert(orders).values({ parent: null, total: 2 }).returning();
const find = (condition) => db.select().from(orders).where(condition).orderBy(orders.id);
const byString = await find(eq(orders.id, order.id));
const byList = await find(inArray(orders.id, [oldId, order.id]));
const byUuid = await find(eq(orders.id, oldUuid));
const recent = await find(gte(orders.id, sql`${since}::timestamptz`));
// manual: end

const old = { id: oldId, parent: null, total: 1 };
assert.match(order.id, /^[0-9A-Z]{26}$/);
assert.deepEqual([byString, byList, byUuid, recent], [[order], [old, order], [old], [order]]);
await pool.end();
