-- Each test starts from this table, which has one row from 2023.
SET client_min_messages = warning;
CREATE EXTENSION IF NOT EXISTS ulid;
DROP TABLE IF EXISTS orders;
CREATE TABLE orders (id ulid PRIMARY KEY DEFAULT gen_ulid(), parent ulid, total integer);
INSERT INTO orders VALUES ('01GV5PA9EQG7D82Q3Y4PKBZSYV', NULL, 1);
