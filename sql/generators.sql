-- The ordered generators within one connection. test/tap has those across connections.
\pset tuples_only on
\pset format unaligned

-- 200,000 ids in one statement, each greater than the one before, and all of the present time.
CREATE TEMP TABLE drawn AS
    SELECT n, clock_timestamp() AS before, gen_ulid() AS u, gen_uuidv7() AS v,
           gen_monotonic_ulid() AS m, gen_uuidv6() AS six, clock_timestamp() AS after
    FROM generate_series(1, 200000) AS n;
SELECT bool_and(a.u < b.u), bool_and(a.v < b.v), bool_and(a.m < b.m), bool_and(a.six < b.six)
FROM drawn a JOIN drawn b ON b.n = a.n + 1;
SELECT bool_and(u BETWEEN before AND after), bool_and(v BETWEEN before AND after),
       bool_and(m BETWEEN before AND after), bool_and(uuidv7_is_valid(v::text))
FROM drawn;

-- Their low bits are fresh each time: 64 and 58 of them vary, and none repeats.
CREATE FUNCTION pg_temp.low(id uuid) RETURNS bit(64) RETURN ('x' || right(encode(uuid_send(id), 'hex'), 16))::bit(64);
SELECT bit_count(bit_or(pg_temp.low(u)) # bit_and(pg_temp.low(u))), count(DISTINCT pg_temp.low(u)),
       bit_count((bit_or(pg_temp.low(v)) # bit_and(pg_temp.low(v))) << 6), count(DISTINCT pg_temp.low(v) << 6)
FROM drawn;

-- Within a millisecond, gen_monotonic_ulid() adds exactly 1.
SELECT DISTINCT pg_temp.low(b.m)::bigint::numeric - pg_temp.low(a.m)::bigint
FROM drawn a JOIN drawn b ON b.n = a.n + 1 WHERE a.m::timestamptz = b.m::timestamptz;

-- Ordered keys leave the leaves of an index 90% full.
CREATE TEMP TABLE orders (id ulid PRIMARY KEY DEFAULT gen_ulid(), total numeric);
INSERT INTO orders (total) SELECT generate_series(1, 100000);
SELECT round(avg_leaf_density) FROM pgstatindex('orders_pkey');

-- An id for a given time has that time, is random otherwise, and leaves later ids alone.
SELECT * FROM for_each_type($$
    SELECT count(DISTINCT id) FROM (SELECT gen_%1$s('2100-01-01 00:00+00') FROM generate_series(1, 1000)) AS ids (id)
    WHERE id::timestamptz = '2100-01-01 00:00+00' AND gen_%1$s() <= clock_timestamp() $$);

-- The generators read the real clock, and need no write.
BEGIN READ ONLY;
SELECT pg_sleep(0.01);
SELECT gen_ulid() > now(), gen_uuidv7() > now();
COMMIT;
