-- The permanent formats of typeid. The expected output of this file must never change.
CREATE TEMP TABLE known AS SELECT typeid 'user_01fwhe4ydgfk1shh6w1g60eecf' AS id;

SELECT typlen, typbyval, typalign, typstorage FROM pg_type WHERE typname = 'typeid';
SELECT id, pg_column_size(id) AS size, typeid_send(id) = id::text::bytea AS sent_as_text FROM known;
SELECT typeid_hash(id), typeid_hash_extended(id, 42) FROM known;

-- The stored bytes: the UUID, then the prefix.
BEGIN;
CREATE CAST (typeid AS bytea) WITHOUT FUNCTION;
SELECT id::bytea FROM known;
ROLLBACK;
