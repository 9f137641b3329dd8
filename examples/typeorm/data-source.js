import process from "node:process";
import { DataSource, EntitySchema } from "typeorm";

const createdAt = (asExpression) => ({
  name: "created_at", type: "timestamptz", generatedType: "STORED", asExpression, insert: false, update: false,
});
const total = { type: "integer", default: 0 };

// A plain uuid key. In the migration that is generated for it, end up() with this line:
// await queryRunner.query("CREATE STATISTICS orders_time ON (uuidv7_time(id)) FROM orders");
export const Order = new EntitySchema({
  name: "orders",
  columns: { id: { type: "uuid", primary: true, default: () => "gen_uuidv7()" }, createdAt: createdAt("uuidv7_time(id)"), total },
});

// A key of the type ulid. Never declare such a column as uuid or text: the next migration would drop it.
export const Event = new EntitySchema({
  name: "events",
  columns: { id: { type: "ulid", primary: true, default: () => "gen_ulid()" }, createdAt: createdAt("id::timestamptz"), total },
});

export const Note = new EntitySchema({
  name: "notes",
  columns: { id: { type: "integer", primary: true, generated: true } },
  relations: { order: { type: "many-to-one", target: "orders" }, event: { type: "many-to-one", target: "events" } },
});

class CreateExtension1767225600000 {
  up = (runner) => runner.query("CREATE EXTENSION IF NOT EXISTS ulid");
  down = (runner) => runner.query("DROP EXTENSION ulid");
}

export const dataSource = new DataSource({
  type: "postgres",
  url: process.env.DATABASE_URL,
  entities: [Order, Event, Note],
  migrations: [CreateExtension1767225600000, `${import.meta.dirname}/migrations/*.js`],
});
dataSource.driver.supportedDataTypes.push("ulid");
