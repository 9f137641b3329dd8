import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import pg from "pg";
import { oldId, oldUuid, since, userId } from "../../support/known_row.js";

const client = new pg.Client();
await client.connect();

const rows = async (sql, ...values) => (await client.query(sql, values)).rows;

assert.ok((await rows("CALL id_horizon($1, gen_ulid())", "orders"))[0].next_id > oldId);
assert.deepEqual(await rows("CALL id_expire($1, keep => $2)", "events", "10 days"), [{ deleted: "90", finished: true }]);
assert.deepEqual(await rows("SELECT id FROM users WHERE id = $1", userId), [{ id: userId }]);

const [{ id }] = await rows("INSERT INTO orders (parent, total) VALUES ($1, 2) RETURNING id", null);
const byString = await rows("SELECT total FROM orders WHERE id = $1", id);
const byList = await rows("SELECT total FROM orders WHERE id = ANY($1) ORDER BY id", [oldId, id]);
const byUuid = await rows("SELECT id FROM orders WHERE id = $1", oldUuid);
const recent = await rows("SELECT id, parent FROM orders WHERE id >= $1::timestamptz", since);

// A Buffer is sent in binary.
const bytes = Buffer.from(oldUuid.replaceAll("-", ""), "hex");
const byBytes = await rows("SELECT id FROM orders WHERE id = $1", bytes);

// manual: begin
const { rows: [{ oid }] } = await client.query("SELECT 'ulid[]'::regtype::oid");
pg.types.setTypeParser(oid, pg.types.getTypeParser(1009)); // that of text[]
// manual: end
const [{ ids }] = await rows("SELECT array_agg(id ORDER BY id) AS ids FROM orders");

assert.deepEqual([byString, byList], [[{ total: 2 }], [{ total: 1 }, { total: 2 }]]);
assert.deepEqual([byUuid, byBytes], [[{ id: oldId }], [{ id: oldId }]]);
assert.deepEqual([recent, ids], [[{ id, parent: null }], [oldId, id]]);

// A Date has whole milliseconds. So has a generated time, but PostgreSQL's clock has microseconds.
await rows(`CREATE TABLE pages (id uuid PRIMARY KEY DEFAULT gen_uuidv7(), ordinary timestamptz,
                                generated timestamptz NOT NULL GENERATED ALWAYS AS (uuidv7_time(id)) STORED)`);
await rows("INSERT INTO pages (ordinary) SELECT timestamptz '2026-01-01' + n * interval '7 us' FROM generate_series(1, 500) AS n");
async function rowsSeenByCursor(time) {
  const latest = `ORDER BY ${time} DESC, id DESC LIMIT 20`;
  let seen = 0;
  for (let page = await rows(`SELECT * FROM pages ${latest}`); page.length > 0; ) {
    seen += page.length;
    page = await rows(`SELECT * FROM pages WHERE (${time}, id) < ($1, $2) ${latest}`, page.at(-1)[time], page.at(-1).id);
  }
  return seen;
}
assert.equal(await rowsSeenByCursor("generated"), 500);
assert.ok((await rowsSeenByCursor("ordinary")) < 500);
await client.end();
