-- Each driver's test starts from these tables, which have one row from 2023, or one for each of 100 days.
CREATE EXTENSION ulid;
CREATE EXTENSION ulid_typeid;
CREATE TABLE orders (id ulid PRIMARY KEY DEFAULT gen_ulid(), parent ulid, total integer);
INSERT INTO orders VALUES ('01GV5PA9EQG7D82Q3Y4PKBZSYV', NULL, 1);
CREATE TABLE events AS SELECT gen_ulid(now() - n * interval '1 day') AS id FROM generate_series(0, 99) AS n;
ALTER TABLE events ADD PRIMARY KEY (id);
CREATE TABLE users (id typeid PRIMARY KEY);
INSERT INTO users VALUES ('user_01gv5pa9eqg7d82q3y4pkbzsyv');
