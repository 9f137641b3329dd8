import { end, printCounts, start, table } from "./by_time.js";
import { prisma } from "./client.js";

const model = prisma[table.slice(0, -1)];
const last = await model.findFirst({ where: { total: 10000 } });
const latest = { orderBy: [{ createdAt: "desc" }, { id: "desc" }], take: 20 };
await printCounts(
  () => prisma.$disconnect(),
  () => model.findMany({ where: { createdAt: { gte: start, lt: end } } }),
  () => model.findMany(latest),
  () => model.findMany({ where: { createdAt: { gte: new Date("2026-01-05"), lt: new Date("2026-01-06") } } }),
  () => model.findMany({ ...latest, cursor: { id: last.id }, skip: 1 }),
);
