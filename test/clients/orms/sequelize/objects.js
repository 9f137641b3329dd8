import assert from "node:assert/strict";
import { Event, Note, Order, sequelize } from "./models.js";

const statements = [];
await sequelize.sync({ logging: (sql) => statements.push(sql) });
assert.ok(statements.length > 0);
assert.deepEqual(statements.filter((sql) => /CREATE|ALTER|DROP/.test(sql)), []);

const first = [];
for (const model of [Order, Event]) {
  const rows = [await model.create({ total: 1 }), ...(await model.bulkCreate([{ total: 2 }, { total: 3 }]))];
  for (const row of rows) await row.update({ total: 5 });
  const stored = await model.findAll({ where: { id: rows.map((row) => row.id) }, order: ["id"] });
  assert.deepEqual(stored.map((row) => row.toJSON()), rows.map((row) => row.toJSON()));
  first.push(rows[0].id);
}
await Note.create({ orderId: first[0], eventId: first[1] });
const note = await Note.findOne({ include: [Order, Event] });
assert.deepEqual([note.order.id, note.event.id], first);

// The trap that the manual names.
await assert.rejects(sequelize.sync({ alter: true }));
await sequelize.close();
