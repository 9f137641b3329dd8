-- ObjectId and xid. What objectid shares with ulid is tested with it.
\pset tuples_only on
\pset format unaligned

SELECT objectid_to_xid('4d88e15b60f486e428412dc9'), objectid_to_xid('507c7f79bcf86cd7994f6c0e');

-- Of the 32 last digits, an xid can have two, so each id has one spelling.
SELECT digit, ('9m4e2mr0ui3e8a215n4' || digit)::objectid
FROM string_to_table('0123456789abcdefghijklmnopqrstuv', NULL) AS digit
WHERE objectid_is_valid('9m4e2mr0ui3e8a215n4' || digit);

-- Both generators draw on one counter, and have the present time.
CREATE TEMP TABLE drawn AS
    SELECT clock_timestamp() AS before, gen_objectid() AS id, gen_xid() AS xid FROM generate_series(1, 1000);
CREATE FUNCTION pg_temp.counter(id objectid) RETURNS int RETURN ('x' || right(id::text, 6))::bit(24)::int;
SELECT DISTINCT (pg_temp.counter(xid) - pg_temp.counter(id)) & 16777215,
       id BETWEEN before AND clock_timestamp(), xid ~ '^[0-9a-v]{20}$'
FROM drawn;
