import { Op, col, fn, where } from "sequelize";
import { end, printCounts, start, table } from "./by_time.js";
import { sequelize } from "./models.js";

const model = sequelize.models[table.slice(0, -1)];
const { id, created_at } = await model.findOne({ where: { total: 10000 } });
const latest = { order: [["created_at", "DESC"], ["id", "DESC"]], limit: 20 };
await printCounts(
  () => sequelize.connectionManager.pool.destroyAllNow(),
  () => model.findAll({ where: { created_at: { [Op.gte]: start, [Op.lt]: end } } }),
  () => model.findAll(latest),
  () => model.findAll({ where: where(fn("date", col("created_at")), "2026-01-05") }),
  () => model.findAll({ ...latest, where: { [Op.or]: [{ created_at: { [Op.lt]: created_at } }, { created_at, id: { [Op.lt]: id } }] } }),
);
