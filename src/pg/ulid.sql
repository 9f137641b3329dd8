\echo Use "CREATE EXTENSION ulid" to load this file. \quit

-- The extension is trusted, so this runs as a superuser in a schema where anyone may have planted
-- objects. Hence: no OR REPLACE and no IF NOT EXISTS; each call of one of our functions or
-- operators matches its argument types exactly; PostgreSQL's functions are qualified.
--
-- Operators go into pg_catalog. A dump cannot qualify the = behind USING, NULLIF or IS DISTINCT
-- FROM, so with operators elsewhere, views that use those would not restore as they were.
--
-- The script never names its own schema by the server's placeholder, which PostgreSQL refuses for a
-- schema name with quotes.
--
-- Each object is made once, in its final form. How a database gets here from an older version is
-- in the update scripts, in src/pg/versions.

@include planner/support.sql

@include types/type.sql type=ulid width=16 support=id_comparison_support summary=uuid routines=pg_catalog
@include types/beside_uuid.sql type=ulid
COMMENT ON TYPE ulid IS '128-bit id that sorts by time, written as 26 characters';

@include types/type.sql type=uuidv7 width=16 support=id_comparison_support summary=uuid routines=pg_catalog
@include types/beside_uuid.sql type=uuidv7
COMMENT ON TYPE uuidv7 IS 'UUID of version 7, which sorts by time';

@include types/type.sql type=objectid width=12 support= summary=objectid routines=
@include types/brin_domains.sql
@include types/xid.sql
COMMENT ON TYPE objectid IS '96-bit id that sorts by time: MongoDB''s ObjectId, and xid';

@include types/uuid_casts.sql
@include types/time_within.sql type=uuid
@include types/v7_last.sql
@include types/pgx_ulid.sql
@include planner/functions/operands.sql
@include guards/guards.sql
@include copy/copy.sql
@include generators/generators.sql
@include generators/nanoid.sql
@include conversions/hashed_ids.sql
@include conversions/masks.sql
@include conversions/uuid_fields.sql
@include choosing/choosing.sql
@include snowflake/snowflake.sql
@include partitions/partitions.sql
@include live_tables/live_tables.sql
@include horizon/horizon.sql
@section ../portable/ulid_portable.sql expiry
