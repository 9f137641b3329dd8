\echo Use "CREATE EXTENSION ulid_typeid CASCADE" to load this file. \quit

-- The rules at the top of ulid.sql hold here too. This script names ulid's types and functions, so
-- it must be in ulid's schema: in another, planted objects of those names would come first.
DO $$
DECLARE
    script_path pg_catalog.text := pg_catalog.current_setting('search_path');
    base pg_catalog.pg_extension;
BEGIN
    PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);
    SELECT * INTO base FROM pg_extension WHERE extname = 'ulid';
    IF base.extversion = '1.0' THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = 'ulid_typeid needs version 1.1 of ulid',
            HINT = 'Run ALTER EXTENSION ulid UPDATE.';
    END IF;
    IF base.extnamespace <> (SELECT extnamespace FROM pg_extension WHERE extname = 'ulid_typeid') THEN
        RAISE invalid_schema_name USING MESSAGE = 'ulid_typeid must be in the schema of ulid',
            HINT = format('Run CREATE EXTENSION ulid_typeid SCHEMA %s.', base.extnamespace::regnamespace);
    END IF;
    PERFORM set_config('search_path', script_path, true);
END
$$;

@include types/io.sql type=typeid
-- Only a storage other than plain gets the short header.
CREATE TYPE typeid (
    INPUT = typeid_in, OUTPUT = typeid_out, RECEIVE = typeid_recv, SEND = typeid_send,
    INTERNALLENGTH = VARIABLE, STORAGE = main
);
COMMENT ON TYPE typeid IS 'TypeID: a prefix and a 128-bit id, which sorts by time';
COMMENT ON TYPE typeid[] IS 'array of typeid';

@include types/from_text.sql type=typeid padded=from_bpchar
@include types/order.sql type=typeid support=
@include types/time.sql type=typeid
@include types/time_within.sql type=typeid
@include planner/functions/bounds.sql type=typeid
@include typeid/typeid.sql
