-- Casts keep the bits, and check what they must.
\pset tuples_only on
\pset format unaligned
\set U '''01GV5PA9EQG7D82Q3Y4PKBZSYV''::ulid'
\set V7 '''017f22e2-79b0-7cc3-98c4-dc0c0c07398f''::uuidv7'

SELECT :U::uuid, :U::uuid::ulid, :U::bytea, :U::bytea::ulid;
SELECT :V7::ulid, :V7::ulid::uuidv7, :V7::uuid::uuidv7, :V7::bytea::uuidv7;
SELECT '\x4d88e15b60f486e428412dc9'::bytea::objectid::bytea;

-- Only version 7 gets into uuidv7, by any way.
SELECT error_of($$SELECT uuid '919108f7-52d1-4320-9bac-f847db4148a8'::uuidv7$$);
SELECT error_of($$SELECT ulid '01GV5PA9EQG7D82Q3Y4PKBZSYV'::uuidv7$$);
SELECT error_of($$SELECT bytea '\x017f22e279b07cc318c4dc0c0c07398f'::uuidv7$$);
SELECT sqlstate_of($$SELECT ARRAY[gen_random_uuid()]::uuidv7[]$$);

-- A bytea must have the type's width, even if it holds a spelling.
SELECT error_of($$SELECT bytea '\x0102'::objectid$$);
SELECT error_of($$SELECT bytea '01GV5PA9EQG7D82Q3Y4PKBZSYV'::ulid$$);

-- These need no cast in an assignment.
CREATE TEMP TABLE assigned (u ulid, v uuidv7, plain uuid DEFAULT gen_uuidv7(), b bytea, t timestamptz);
INSERT INTO assigned VALUES (:V7::uuid, :V7::ulid, DEFAULT, :U, :U);
INSERT INTO assigned VALUES (:V7, :V7::text::varchar, :U, :V7, :V7);
SELECT u, v, uuid_to_timestamptz(plain) IS NOT NULL FROM assigned;

-- A time does not become an id unasked, nor an id text.
SELECT sqlstate_of('INSERT INTO assigned (u) VALUES (now())'), sqlstate_of('SELECT lower(gen_ulid())');
