import process from "node:process";
import { and, desc, eq, gte, lt, or, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { end, printCounts, start, table } from "./by_time.js";
import * as schema from "./schema.js";

const t = schema[table];
let db = drizzle(process.env.DATABASE_URL);
const rows = (condition) => db.select().from(t).where(condition);
const latest = (condition) => rows(condition).orderBy(desc(t.createdAt), desc(t.id)).limit(20);
const [last] = await rows(eq(t.total, 10000));
await printCounts(
  () => (db = drizzle(process.env.DATABASE_URL)),
  () => rows(and(gte(t.createdAt, start), lt(t.createdAt, end))),
  () => latest(),
  () => rows(sql`${t.createdAt}::date = ${"2026-01-05"}`),
  () => latest(or(lt(t.createdAt, last.createdAt), and(eq(t.createdAt, last.createdAt), lt(t.id, last.id)))),
);
