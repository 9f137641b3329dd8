-- Follows the README's first example in each test of an installation. It prints 1 and the version.
SET client_min_messages = warning;
SELECT count(*) FROM orders WHERE id >= now() - interval '1 hour';

CREATE EXTENSION ulid_typeid;
SELECT extversion FROM pg_extension, pg_extension_update_paths(extname)
WHERE extname = 'ulid' AND source = '1.0' AND target = extversion AND path IS NOT NULL;
