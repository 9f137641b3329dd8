-- id_time_within() ties a column to the time of an id. What the planner makes of it is in test/tap/planner.
\pset tuples_only on
\pset format unaligned
SET DateStyle = ISO;
SET TimeZone = 'America/New_York';

-- Both ends of the distance are inside, and the next microsecond is not.
SELECT * FROM for_each_type($$
    SELECT string_agg(id_time_within(%1$s_floor('2026-03-08 07:00+00'), timestamptz '2026-03-08 07:00+00' + shift, '1 hour')::text, ' ')
    FROM unnest('{-01:00:00.000001, -01:00, 0, 01:00, 01:00:00.000001}'::interval[]) AS shift $$);
SELECT id_time_within(gen_typeid('order', '2026-03-08 07:00+00'), at, '1 hour')
FROM unnest('{2026-03-08 08:00+00, 2026-03-08 08:01+00}'::timestamptz[]) AS at;

\set v7 'uuid ''019ccc3f-2180-7000-8000-000000000000'''
\set v4 'uuid ''019ccc3f-2180-4000-8000-000000000000'''
SELECT uuidv7_time(:v7) AT TIME ZONE 'Etc/UTC';

-- A timestamp is read as UTC, whatever the connection's zone.
SELECT at, id_time_within(:v7, at, '1 min') FROM unnest('{2026-03-08 07:00, 2026-03-08 03:00}'::timestamp[]) AS at;

-- A day has 24 hours, also where the clocks change, as they did on that day.
SELECT id_time_within(:v7, uuidv7_time(:v7) - shift, '1 day') FROM unnest('{24:00, 24:01}'::interval[]) AS shift;

-- Another version has no time, whatever its first bytes look like. It passes only before others_before,
SELECT id_time_within(:v4, uuidv7_time(:v7), '1 hour');
SELECT at, id_time_within(:v4, at, '1 hour', others_before => '2026-01-01')
FROM unnest('{-infinity, 2025-12-31 23:59:59.999999, 2026-01-01}'::timestamptz[]) AS at;
-- which excuses no version 7.
SELECT id_time_within(:v7, timestamptz '2020-01-01', '1 hour', others_before => '2026-01-01');

-- It is never null, since a CHECK would take that for true. No infinite time is near an id.
SELECT id_time_within(NULL::uuid, now(), '1 hour'), id_time_within(:v7, NULL::timestamptz, '1 hour'),
       id_time_within(:v7, uuidv7_time(:v7), NULL), id_time_within(:v7, uuidv7_time(:v7), '1 hour', NULL),
       id_time_within(:v4, NULL::timestamp, '1 hour', 'infinity');
SELECT id_time_within(:v7, at, '300000 days') FROM unnest('{-infinity, infinity, 4713-01-01 BC, 294000-01-01}'::timestamptz[]) AS at;
SELECT id_time_within(ulid '7ZZZZZZZZZZZZZZZZZZZZZZZZZ', timestamptz '10889-08-02', '300000 days');

-- The distance must be a fixed length of time.
SELECT error_of($$ SELECT id_time_within(gen_ulid(), now(), '1 month') $$);
SELECT distance, sqlstate_of(format('SELECT id_time_within(gen_ulid(), now(), %L)', distance))
FROM unnest('{0, 1 day -1 hour, 1 year, -1 s, -1 day 1 hour, 400000 days, 2147483647 days, -2147483647 days, -200000000 days, 2000000000 hours}'::text[]) AS distance;

-- A constraint with a bad one is refused even where no row is checked.
CREATE TABLE orders (id uuid PRIMARY KEY DEFAULT gen_uuidv7(), created_at timestamptz DEFAULT now());
SELECT sqlstate_of('ALTER TABLE orders ADD CHECK (id_time_within(id, created_at, ' || rest) FROM unnest(ARRAY[
    $$'1 month'))$$, $$'1 month')) NOT VALID$$, $$interval '-1 hour')) NOT VALID$$, $$distance => '1 year')) NOT VALID$$,
    $$NULL)) NOT VALID$$, $$'1 hour', NULL)) NOT VALID$$]) AS rest;

-- It refuses a backdated row, unless that has an id of its own time.
ALTER TABLE orders ADD CONSTRAINT tied CHECK (id_time_within(id, created_at, '1 hour'));
SELECT sqlstate_of('INSERT INTO orders ' || what) FROM unnest(ARRAY[
    'DEFAULT VALUES', $$VALUES (DEFAULT, '2020-01-01')$$, $$VALUES (gen_uuidv7('2020-01-01'), '2020-01-01')$$,
    'VALUES (DEFAULT, NULL)', 'VALUES (gen_random_uuid())']) AS what;
DROP TABLE orders;

-- The functions that plans use take any argument without an error.
SELECT count(id_widen_bound(t, s, m, t, '-infinity')), count(id_tied_bound(:v4, s, m, s = 3, t)), count(id_tied_bound(ARRAY[:v7, NULL], s, m, true, t)),
       count(id_tied_bound(t, s, m, true, t)), count(id_list_bound(ARRAY[t, NULL], s, s, 3)), count(id_list_bound(ARRAY['text'], s, 0, 1)),
       count(id_zone_is_steady(t, 'day', 'nowhere')), count(id_zone_is_steady('text'::text, 'nothing', NULL))
FROM unnest('{-infinity, 4713-01-01 BC, 294000-01-01, infinity}'::timestamptz[]) AS t, unnest('{-2147483648, 0, 3, 2147483647}'::int[]) AS s,
     unnest('{-9223372036854775808, 9223372036854775807}'::bigint[]) AS m;
