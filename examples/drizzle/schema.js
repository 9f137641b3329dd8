// Before the first migration, run `drizzle-kit generate --custom`, and put CREATE EXTENSION ulid into its file.
import { sql } from "drizzle-orm";
import { customType, integer, pgTable, serial, timestamp, uuid } from "drizzle-orm/pg-core";

const createdAt = (time) => timestamp("created_at", { withTimezone: true }).notNull().generatedAlwaysAs(time);

// A plain uuid key. After the migration that makes the table, add a custom one with this statement:
// CREATE STATISTICS orders_time ON (uuidv7_time(id)) FROM orders;
export const orders = pgTable("orders", {
  id: uuid("id").primaryKey().default(sql`gen_uuidv7()`),
  createdAt: createdAt(sql`uuidv7_time(id)`),
  total: integer("total"),
});

// A key of the type ulid.
const ulid = customType({ dataType: () => "ulid" });

export const events = pgTable("events", {
  id: ulid("id").primaryKey().default(sql`gen_ulid()`),
  createdAt: createdAt(sql`id::timestamptz`),
  total: integer("total"),
});

export const notes = pgTable("notes", {
  id: serial("id").primaryKey(),
  orderId: uuid("order_id").references(() => orders.id),
  eventId: ulid("event_id").references(() => events.id),
});
