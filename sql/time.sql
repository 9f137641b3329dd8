-- The time in an id, and the ids at a time.
\pset tuples_only on
\pset format unaligned
SET DateStyle = ISO;
SET TimeZone = UTC;

SELECT ulid '01GV5PA9EQG7D82Q3Y4PKBZSYV'::timestamptz, ulid_to_timestamptz('7ZZZZZZZZZZZZZZZZZZZZZZZZZ');
SELECT uuidv7_to_timestamptz('017f22e2-79b0-7cc3-98c4-dc0c0c07398f');
SELECT objectid_to_timestamptz('4d88e15b60f486e428412dc9'), objectid '507c7f79bcf86cd7994f6c0e'::timestamptz;

-- A time within a tick is cut to it. The cast is the floor.
SELECT * FROM for_each_type($$
    SELECT concat_ws(' ', %1$s_floor(t), %1$s_ceil(t), t::%1$s = %1$s_floor(t))
    FROM (SELECT timestamptz '2026-01-01 00:00:00.000999+00') AS at (t) $$);

-- A time that the type cannot hold never wraps.
SELECT error_of($$SELECT gen_ulid(timestamptz '1969-12-31 23:59:59.999999+00')$$);
SELECT error_of($$SELECT objectid_floor('2106-02-07 06:28:16+00')$$);
SELECT * FROM for_each_type($$
    SELECT string_agg(DISTINCT sqlstate_of(format(call, t)), ' ')
    FROM unnest(ARRAY['infinity', '-infinity', '1900-01-01', '10889-08-02 05:31:50.656']) AS t,
         unnest(ARRAY['SELECT %1$s_floor(%%L)', 'SELECT %1$s_ceil(%%L)', 'SELECT gen_%1$s(%%L)',
                      'SELECT timestamptz %%L::%1$s']) AS call $$);

-- The operators against their definition: the time is cut to its tick, and compared with the id's.
-- The times lie in and around the ids' ticks, at the ends of the range, and outside it.
SELECT setseed(0.25);
CREATE TEMP TABLE held AS
    SELECT date_trunc('second', to_timestamp(random() * 4e9)) AS t FROM generate_series(1, 8)
    UNION ALL VALUES (timestamptz 'epoch'), ('2106-02-07 06:28:15+00');
CREATE TEMP TABLE probes AS
    SELECT t + micros * interval '1 microsecond' AS t
    FROM (TABLE held UNION ALL VALUES (timestamptz '10889-08-02 05:31:50.655+00')) AS times,
         unnest('{-1000001,-1001,-1000,-1,0,1,999,1000,999999,1000000}'::int[]) AS micros
    UNION ALL VALUES (timestamptz '-infinity'), ('infinity'), ('1900-01-01'), ('4000-01-01 BC'), ('200000-01-01');
CREATE FUNCTION pg_temp.disagreements(zone text) RETURNS TABLE (type text, result text) LANGUAGE sql AS $test$
    SELECT set_config('TimeZone', zone, true);
    SELECT * FROM for_each_type($$
        WITH ids AS MATERIALIZED (
            SELECT unnest(ARRAY[%1$s_floor(t), %1$s_ceil(t), gen_%1$s(t)]) AS id FROM held
            UNION ALL VALUES (%1$s_lower_bound('-infinity')), (%1$s_upper_bound('infinity'))),
        pairs AS (
            SELECT id, t, id::timestamptz AS own,
                   date_trunc(CASE '%1$s' WHEN 'objectid' THEN 'second' ELSE 'milliseconds' END, t, 'UTC') AS cut,
                   id = ANY (ARRAY[%1$s_lower_bound('-infinity'), %1$s_upper_bound('infinity')]) AS outermost
            FROM ids, probes)
        SELECT count(*) FILTER (WHERE (id < t, id <= t, id > t, id >= t, t > id, t >= id, t < id, t <= id) <>
                   (own < cut, own <= cut, own > cut, own >= cut, cut > own, cut >= own, cut < own, cut <= own))
               || ' of ' || count(*)
        FROM pairs
        WHERE NOT outermost OR cut BETWEEN 'epoch' AND %1$s_upper_bound('infinity')::timestamptz $$)
$test$;
SELECT zone, d.* FROM unnest('{UTC,Asia/Tokyo,America/St_Johns}'::text[]) AS zone, pg_temp.disagreements(zone) AS d;

-- A date or a timestamp is read in the connection's time zone. The id is of 21:00 in Tokyo.
SET TimeZone = 'Asia/Tokyo';
SELECT id >= timestamp '2023-03-10 21:00', id >= timestamp '2023-03-10 21:01', id < date '2023-03-11',
       id::timestamptz
FROM (SELECT ulid '01GV5PA9EQG7D82Q3Y4PKBZSYV') AS known (id);

-- There is no equality with a time.
SELECT sqlstate_of('SELECT gen_ulid() = now()');
