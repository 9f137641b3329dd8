import process from "node:process";
import { DataTypes, Sequelize } from "sequelize";

export const sequelize = new Sequelize(process.env.DATABASE_URL, { logging: false, define: { timestamps: false } });

// A plain uuid key. The migration makes the tables, since sync({ alter: true }) fails on a generated column.
export const Order = sequelize.define("order", {
  id: { type: DataTypes.UUID, primaryKey: true, defaultValue: Sequelize.fn("gen_uuidv7") },
  created_at: { type: "timestamptz NOT NULL GENERATED ALWAYS AS (uuidv7_time(id)) STORED" },
  total: DataTypes.INTEGER,
});

// A key of the type ulid.
export const Event = sequelize.define("event", {
  id: { type: "ulid", primaryKey: true, defaultValue: Sequelize.fn("gen_ulid") },
  created_at: { type: "timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED" },
  total: DataTypes.INTEGER,
});

export const Note = sequelize.define("note", {});
Note.belongsTo(Order);
Note.belongsTo(Event);
