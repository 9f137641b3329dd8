import assert from "node:assert/strict";
import { prisma } from "./client.js";

const first = [];
for (const model of [prisma.order, prisma.event]) {
  const rows = [await model.create({ data: {} }), ...(await model.createManyAndReturn({ data: [{ total: 1 }, { total: 2 }] }))];
  rows[0] = await model.update({ where: { id: rows[0].id }, data: { total: 3 } });
  assert.deepEqual(await model.findMany({ where: { id: { in: rows.map((row) => row.id) } }, orderBy: { id: "asc" } }), rows);
  first.push(rows[0]);
}
await prisma.note.create({ data: { orderId: first[0].id, eventId: first[1].id } });
const note = await prisma.note.findFirst({ include: { order: true, event: true } });
assert.deepEqual([note.order, note.event], first);

assert.deepEqual(await prisma.$queryRaw`SELECT ARRAY[event_id]::text[] AS ids FROM notes`, [{ ids: [first[1].id] }]);
await prisma.$disconnect();
