import { And, LessThan, MoreThanOrEqual, Raw } from "typeorm";
import { end, printCounts, start, table } from "./by_time.js";
import { dataSource } from "./data-source.js";

await dataSource.initialize();
const find = (options) => dataSource.getRepository(table).find(options);
const [{ id, createdAt }] = await find({ where: { total: 10000 } });
const latest = { order: { createdAt: "DESC", id: "DESC" }, take: 20 };
await printCounts(
  () => dataSource.destroy().then(() => dataSource.initialize()),
  () => find({ where: { createdAt: And(MoreThanOrEqual(start), LessThan(end)) } }),
  () => find(latest),
  () => find({ where: { createdAt: Raw((column) => `DATE(${column}) = :day`, { day: "2026-01-05" }) } }),
  () => find({ ...latest, where: [{ createdAt: LessThan(createdAt) }, { createdAt, id: LessThan(id) }] }),
);
