import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import pg from "pg";
import { oldId, oldUuid, since } from "./known_row.js";

const client = new pg.Client();
await client.connect();

// manual: begin
const rows = async (sql, ...values) => (await client.query(sql, values)).rows;

const [{ id }] = await rows("INSERT INTO orders (parent, total) VALUES ($1, 2) RETURNING id", null);
const byString = await rows("SELECT total FROM orders WHERE id = $1", id);
const byList = await rows("SELECT total FROM orders WHERE id = ANY($1) ORDER BY id", [oldId, id]);
const byUuid = await rows("SELECT id FROM orders WHERE id = $1", oldUuid);
const recent = await rows("SELECT id, parent FROM orders WHERE id >= $1::timestamptz", since);

// A Buffer is sent in binary.
const bytes = Buffer.from(oldUuid.replaceAll("-", ""), "hex");
const byBytes = await rows("SELECT id FROM orders WHERE id = $1", bytes);

// An array of ids comes back as one string, until it is given the parser of text[].
const [{ oid }] = await rows("SELECT 'ulid[]'::regtype::oid");
pg.types.setTypeParser(oid, pg.types.getTypeParser(1009));
const [{ ids }] = await rows("SELECT array_agg(id ORDER BY id) AS ids FROM orders");
// manual: end

assert.deepEqual([byString, byList], [[{ total: 2 }], [{ total: 1 }, { total: 2 }]]);
assert.deepEqual([byUuid, byBytes], [[{ id: oldId }], [{ id: oldId }]]);
assert.deepEqual([recent, ids], [[{ id, parent: null }], [oldId, id]]);
await client.end();
