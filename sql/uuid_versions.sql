-- The other UUID versions. The known answers are those of RFC 9562 and of MySQL's manual.
\pset tuples_only on
\pset format unaligned
SET DateStyle = ISO;
SET TimeZone = UTC;

SELECT gen_uuidv3(uuid_ns_dns(), 'www.example.com'), gen_uuidv5(uuid_ns_dns(), 'www.example.com'),
       gen_uuidv8_sha256(uuid_ns_dns(), 'www.example.com');

-- Versions 3 and 5 agree with uuid-ossp, for empty, multibyte and long names too.
SELECT bool_and(gen_uuidv3(uuid_ns_url(), name) = uuid_generate_v3(uuid_ns_url(), name)),
       bool_and(gen_uuidv5(uuid_ns_url(), name) = uuid_generate_v5(uuid_ns_url(), name))
FROM unnest(ARRAY['', 'é', '薬局', repeat('long', 600000)]) AS name;

-- Versions 1, 6 and 7 have a time. Version 4, Nil and another variant have none.
SELECT id, uuid_to_timestamptz(id) FROM unnest('{c232ab00-9414-11ec-b3c8-9f6bdeced846,
    1ec9414c-232a-6b00-b3c8-9f6bdeced846, 017f22e2-79b0-7cc3-98c4-dc0c0c07398f,
    00000000-0000-1000-8000-000000000000, 919108f7-52d1-4320-9bac-f847db4148a8,
    00000000-0000-0000-0000-000000000000, 017f22e2-79b0-7cc3-18c4-dc0c0c07398f}'::uuid[]) AS id;

SELECT uuidv1_to_uuidv6('c232ab00-9414-11ec-b3c8-9f6bdeced846'), uuidv6_to_uuidv1('1ec9414c-232a-6b00-b3c8-9f6bdeced846');
SELECT error_of($$SELECT uuidv1_to_uuidv6('919108f7-52d1-4320-9bac-f847db4148a8')$$);
SELECT error_of($$SELECT uuidv6_to_uuidv1('00000000-0000-0000-0000-000000000000')$$);

SELECT swap, bytes, bin_to_uuid(bytes, swap)
FROM unnest('{f,t}'::boolean[]) AS swap, uuid_to_bin('6ccd780c-baba-1026-9564-5b8c656024db', swap) AS bytes;
SELECT error_of($$SELECT bin_to_uuid('\x0102')$$);

-- The bits that are set in all of 1,000 new ids, and those that are set in any.
CREATE TEMP TABLE drawn AS
    SELECT clock_timestamp() AS before, gen_uuidv1() AS v1, gen_uuidv4() AS v4, gen_uuidv6() AS v6
    FROM generate_series(1, 1000);
CREATE FUNCTION pg_temp.half(id uuid, start int) RETURNS bigint
    RETURN ('x' || substr(encode(uuid_send(id), 'hex'), start, 16))::bit(64)::bigint;
SELECT to_hex(bit_and(pg_temp.half(v4, start))), to_hex(bit_or(pg_temp.half(v4, start)))
FROM drawn, unnest('{1,17}'::int[]) AS start GROUP BY start ORDER BY start;

-- Versions 1 and 6 have the present time, and a random multicast node and clock sequence.
SELECT substr(id::text, 15, 1) AS version, to_hex(bit_and(pg_temp.half(id, 17))), to_hex(bit_or(pg_temp.half(id, 17))),
       bool_and(uuid_to_timestamptz(id) BETWEEN before AND clock_timestamp())
FROM drawn, unnest(ARRAY[v1, v6]) AS id GROUP BY 1 ORDER BY 1;
