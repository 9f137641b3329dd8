-- The tables that the examples for pgx, tokio-postgres and sqlx use.
CREATE EXTENSION IF NOT EXISTS ulid;
CREATE TABLE orders (id uuid PRIMARY KEY DEFAULT gen_uuidv7(), total integer);
CREATE TABLE events (id ulid PRIMARY KEY DEFAULT gen_ulid(), total integer);
