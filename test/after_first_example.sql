-- Follows the README's first example in each test of an installation. It prints 1 and the version.
SET client_min_messages = warning;
SELECT count(*) FROM orders WHERE created_at >= now() - interval '1 hour';

DROP EXTENSION ulid CASCADE;
CREATE EXTENSION ulid VERSION '1.1';
CREATE EXTENSION ulid_typeid VERSION '1.1';
CREATE TABLE kept AS SELECT gen_uuidv7() AS id, gen_typeid('user') AS prefixed;
ALTER EXTENSION ulid UPDATE;
ALTER EXTENSION ulid_typeid UPDATE;
SELECT extversion FROM pg_extension, kept WHERE extname = 'ulid' AND uuidv7_time(id) <= prefixed::timestamptz;
