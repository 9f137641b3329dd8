-- Orders for the next two months. Each has a line, and those of the first month get one more in the second.
SET TimeZone = 'UTC';
SELECT date_trunc('month', now()) + '1 month' AS next_month \gset
INSERT INTO :orders (id, total, created_at, updated_at)
SELECT gen_uuidv7(at), -1, at, at FROM generate_series(:'next_month', :'next_month'::timestamptz + '2 months -1 hour', '1 hour') AS at;
INSERT INTO :lines (id, order_id, amount, created_at, updated_at)
SELECT gen_uuidv7(at), id, -1, at, at
FROM :orders, unnest(ARRAY[created_at, greatest(created_at, :'next_month'::timestamptz + '45 days')]) AS at WHERE total = -1;
ANALYZE :orders, :lines;
