-- Each ORM's test runs this before its queries by time: a row a minute, for two weeks.
TRUNCATE orders, events CASCADE;
INSERT INTO orders (id, total) SELECT gen_uuidv7(timestamptz '2026-01-01 00:00+00' + n * interval '1 min'), n FROM generate_series(1, 20000) AS n;
INSERT INTO events (id, total) SELECT id, total FROM orders;
ANALYZE orders, events;
