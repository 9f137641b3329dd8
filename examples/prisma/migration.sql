-- Prisma's schema language has no generated columns, so the tables are made in SQL.
CREATE EXTENSION IF NOT EXISTS ulid;

CREATE TABLE orders (
    id uuid PRIMARY KEY DEFAULT gen_uuidv7(),
    created_at timestamptz NOT NULL GENERATED ALWAYS AS (uuidv7_time(id)) STORED,
    total integer);
CREATE STATISTICS orders_time ON (uuidv7_time(id)) FROM orders;

CREATE TABLE events (
    id ulid PRIMARY KEY DEFAULT gen_ulid(),
    created_at timestamptz NOT NULL GENERATED ALWAYS AS (id::timestamptz) STORED,
    total integer);

CREATE TABLE notes (id serial PRIMARY KEY, order_id uuid NOT NULL REFERENCES orders, event_id ulid NOT NULL REFERENCES events);
