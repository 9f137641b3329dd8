-- A schema that was written for pgx_ulid loads. Its timestamps are in UTC, in any time zone.
SET DateStyle = ISO;
SET TimeZone = 'America/St_Johns';
CREATE TEMP TABLE users (
    id ulid PRIMARY KEY DEFAULT gen_monotonic_ulid(),
    created_at timestamp GENERATED ALWAYS AS (id::timestamp) STORED
);
CREATE INDEX ON users USING hash (id ulid_hash_ops);
INSERT INTO users VALUES ('01GV5PA9EQG7D82Q3Y4PKBZSYV');
\x
SELECT created_at, ulid_to_timestamp(id), ulid_to_uuid(id), ulid_from_uuid(id::uuid), ulid_to_bytea(id),
       timestamp_to_ulid(created_at), created_at::ulid AS cast,
       timestamptz_to_ulid('2023-03-10 12:00:49.111+00')
FROM users;
