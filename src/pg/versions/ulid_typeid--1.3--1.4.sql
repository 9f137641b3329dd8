\echo Use "ALTER EXTENSION ulid_typeid UPDATE" to load this file. \quit

-- Nothing changes but the version number, which is always that of ulid.
