import { DataTypes, Sequelize } from "sequelize";

export async function up(queryInterface) {
  await queryInterface.sequelize.query("CREATE EXTENSION IF NOT EXISTS ulid");

  // A plain uuid key.
  await queryInterface.createTable("orders", {
    id: { type: DataTypes.UUID, primaryKey: true, defaultValue: Sequelize.fn("gen_uuidv7") },
    created_at: { type: "timestamptz NOT NULL GENERATED ALWAYS AS (uuidv7_time(id)) STORED" },
    total: DataTypes.INTEGER,
  });
  await queryInterface.sequelize.query("CREATE STATISTICS orders_time ON (uuidv7_time(id)) FROM orders");

  // A key of the type ulid.
  await queryInterface.createTable("events", {
    id: { type: "ulid", primaryKey: true, defaultValue: Sequelize.fn("gen_ulid") },
    created_at: { type: "timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED" },
    total: DataTypes.INTEGER,
  });

  await queryInterface.createTable("notes", {
    id: { type: DataTypes.INTEGER, primaryKey: true, autoIncrement: true },
    orderId: { type: DataTypes.UUID, references: { model: "orders" } },
    eventId: { type: "ulid", references: { model: "events" } },
  });
}

export async function down(queryInterface) {
  for (const table of ["notes", "events", "orders"]) await queryInterface.dropTable(table);
}
