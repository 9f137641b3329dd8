-- Run this on each shard.
CREATE EXTENSION ulid;
CREATE TABLE orders (id ulid PRIMARY KEY, total numeric);
