-- Over two years of orders with keys of version 4. Each has a line, and one from three months later.
SET TimeZone = 'UTC';
INSERT INTO :orders (id, total, created_at, updated_at)
SELECT gen_random_uuid(), 0, at, at FROM generate_series(now() - interval '26 months', now(), '1 hour') AS at;
INSERT INTO :lines (id, order_id, amount, created_at, updated_at)
SELECT gen_random_uuid(), id, 0, at, at FROM :orders, unnest(ARRAY[created_at, least(created_at + '3 months', now())]) AS at;
ANALYZE :orders, :lines;
