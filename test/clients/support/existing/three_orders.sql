-- The total says what is young: nothing, the line, or both.
WITH made AS (
    INSERT INTO :orders (id, total, created_at, updated_at)
    SELECT gen_random_uuid(), n, now() - (n < 3)::int * interval '3 years', now() FROM generate_series(1, 3) AS n RETURNING *)
INSERT INTO :lines (id, order_id, amount, created_at, updated_at)
SELECT gen_random_uuid(), id, total, now() - (total < 2)::int * interval '3 years', now() FROM made;
