import assert from "node:assert/strict";
import { In } from "typeorm";
import { Event, Note, Order, dataSource } from "./data-source.js";

await dataSource.initialize();
const first = [];
for (const entity of [Order, Event]) {
  const repository = dataSource.getRepository(entity);
  const rows = [await repository.save({ total: 1 }), ...(await repository.save([{ total: 2 }, { total: 3 }]))];
  await repository.save(rows.map((row) => Object.assign(row, { total: 5 })));
  const stored = await repository.find({ where: { id: In(rows.map((row) => row.id)), total: 5 }, order: { id: "ASC" } });
  assert.deepEqual(stored.map((row) => row.id), rows.map((row) => row.id));
  assert.equal(await repository.count(), 3);
  first.push(stored[0]);
}
const { id } = await dataSource.getRepository(Note).save({ order: first[0], event: first[1] });
const note = await dataSource.getRepository(Note).findOne({ where: { id }, relations: { order: true, event: true } });
assert.deepEqual([note.order, note.event], first);
await dataSource.destroy();
