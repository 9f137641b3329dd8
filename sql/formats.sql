-- The permanent formats. Users' tables, indexes, partitions and dumps hold these values, so
-- the expected output of this file must never change.
CREATE TEMP TABLE known AS
    SELECT ulid '01GV5PA9EQG7D82Q3Y4PKBZSYV' AS u, uuidv7 '017f22e2-79b0-7cc3-98c4-dc0c0c07398f' AS v,
           objectid '4d88e15b60f486e428412dc9' AS o;

SELECT typname, typlen, typbyval, typalign, typstorage FROM pg_type
WHERE typname IN ('ulid', 'uuidv7', 'objectid') ORDER BY 1;
SELECT pg_column_size(u) AS u, pg_column_size(v) AS v, pg_column_size(o) AS o FROM known;

-- Text, the wire, and arrays.
TABLE known;
SELECT ulid_send(u), uuidv7_send(v), objectid_send(o) FROM known;
SELECT ARRAY[u, NULL] AS printed, '{01gv5pa9eqg7d82q3y4pkbzsyv}'::ulid[] = ARRAY[u] AS read FROM known;

-- Hash values. As with all of PostgreSQL's, these are the ones of a little-endian machine.
SELECT ulid_hash(u), uuidv7_hash(v), objectid_hash(o) FROM known;
SELECT ulid_hash_extended(u, 42), uuidv7_hash_extended(v, 42), objectid_hash_extended(o, 42) FROM known;

-- The 16-byte types are sent and hashed as uuid is.
SELECT ulid_send(u) = uuid_send(u) AS sent, ulid_hash(u) = uuid_hash(u) AS hashed,
       uuidv7_hash_extended(v, 42) = uuid_hash_extended(v, 42) AS seeded
FROM known;
