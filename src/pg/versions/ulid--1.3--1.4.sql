\echo Use "ALTER EXTENSION ulid UPDATE" to load this file. \quit

-- The rules at the top of src/pg/ulid.sql hold here too.
