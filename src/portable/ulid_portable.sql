-- The portable edition of the ulid extension, in plain SQL, for PostgreSQL 14 and later.
-- It goes into the first schema on the search path:  psql -v ON_ERROR_STOP=1 -f ulid_portable.sql
--
-- Run again, it brings an older installation up to date.
--
-- A body in SQL is bound when it is made, so it does not depend on the search path.
BEGIN;

DO $types$ BEGIN
IF obj_description(to_regprocedure(quote_ident(current_schema) || '.id_millis(timestamptz)'), 'pg_proc') ~ 'portable edition of ulid' THEN
    RETURN;
END IF;

CREATE DOMAIN ulid AS text COLLATE "C" CHECK (length(VALUE) = 26 AND VALUE ~ '^[0-7][0-9A-HJKMNP-TV-Z]+$');
COMMENT ON DOMAIN ulid IS '128-bit id that sorts by time, written as 26 characters';

CREATE DOMAIN uuidv7 AS uuid CHECK (
    get_byte(uuid_send(VALUE), 6) >> 4 = 7 AND get_byte(uuid_send(VALUE), 8) >> 6 = 2
    OR VALUE IN ('00000000-0000-0000-0000-000000000000', 'ffffffff-ffff-ffff-ffff-ffffffffffff'));
COMMENT ON DOMAIN uuidv7 IS 'UUID of version 7, which sorts by time';

CREATE FUNCTION ulid_is_valid(input text) RETURNS boolean IMMUTABLE PARALLEL SAFE
    RETURN input COLLATE "C" ~ '^[0-7][0-9A-HJKMNP-TV-Z]{25}$';
CREATE FUNCTION uuidv7_is_valid(input text) RETURNS boolean IMMUTABLE PARALLEL SAFE
    RETURN input COLLATE "C" ~* '^(([0-9a-f]{4}-?){7}[0-9a-f]{4}|\{([0-9a-f]{4}-?){7}[0-9a-f]{4}\})$'
       AND translate(input COLLATE "C", '{-}', '') ~* '^(.{12}7...[89ab].*|0+|f+)$';

-- Times. An id holds the Unix milliseconds from 0 to 2^48 - 1.

CREATE FUNCTION id_millis(ts timestamptz) RETURNS numeric IMMUTABLE PARALLEL SAFE
    RETURN floor(extract(epoch FROM ts AT TIME ZONE 'UTC') * 1000);
CREATE FUNCTION id_checked(millis numeric) RETURNS bigint IMMUTABLE STRICT PARALLEL SAFE LANGUAGE plpgsql AS $$
BEGIN
    IF millis BETWEEN 0 AND 281474976710655 THEN RETURN millis; END IF;
    RAISE datetime_field_overflow USING MESSAGE = 'timestamp out of range for an id',
        DETAIL = 'The time must be between the years 1970 and 10889.';
END $$;
CREATE FUNCTION id_time(millis bigint) RETURNS timestamptz IMMUTABLE PARALLEL SAFE
    RETURN (timestamp 'epoch' + millis / 1000 * interval '1 s' + millis % 1000 * interval '1 ms') AT TIME ZONE 'UTC';

-- Crockford's base 32: the last twelve digits of a number, and back.

CREATE FUNCTION ulid_digits(n bigint) RETURNS text IMMUTABLE STRICT PARALLEL SAFE LANGUAGE plpgsql AS $$
DECLARE
    a CONSTANT text[] := '[0:31]={0,1,2,3,4,5,6,7,8,9,A,B,C,D,E,F,G,H,J,K,M,N,P,Q,R,S,T,V,W,X,Y,Z}';
BEGIN
    RETURN concat(a[n >> 55 & 31], a[n >> 50 & 31], a[n >> 45 & 31], a[n >> 40 & 31], a[n >> 35 & 31], a[n >> 30 & 31],
                  a[n >> 25 & 31], a[n >> 20 & 31], a[n >> 15 & 31], a[n >> 10 & 31], a[n >> 5 & 31], a[n & 31]);
END $$;
CREATE FUNCTION ulid_number(digits text) RETURNS bigint IMMUTABLE STRICT PARALLEL SAFE
    RETURN (SELECT sum((strpos('0123456789ABCDEFGHJKMNPQRSTVWXYZ', digit) - 1)::bigint << (5 * place::int - 5))
            FROM string_to_table(reverse(digits), NULL) WITH ORDINALITY AS places (digit, place));

-- Sixteen digits from a random UUID, without its version and variant. Each has two in base 64.
CREATE FUNCTION ulid_random_digits() RETURNS text VOLATILE PARALLEL SAFE
    RETURN translate(left(overlay(encode(uuid_send(gen_random_uuid()), 'base64') PLACING '' FROM 9 FOR 4), 16),
                     'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/',
                     '0123456789ABCDEFGHJKMNPQRSTVWXYZ0123456789ABCDEFGHJKMNPQRSTVWXYZ');

-- ulid.

CREATE FUNCTION ulid_at(ts timestamptz, rest text) RETURNS ulid IMMUTABLE PARALLEL SAFE
    RETURN right(ulid_digits(id_checked(id_millis(ts))), 10) || rest;
CREATE FUNCTION gen_ulid(ts timestamptz) RETURNS ulid VOLATILE PARALLEL SAFE RETURN ulid_at(ts, ulid_random_digits());
CREATE FUNCTION ulid_floor(ts timestamptz) RETURNS ulid IMMUTABLE PARALLEL SAFE RETURN ulid_at(ts, '0000000000000000');
CREATE FUNCTION ulid_ceil(ts timestamptz) RETURNS ulid IMMUTABLE PARALLEL SAFE RETURN ulid_at(ts, 'ZZZZZZZZZZZZZZZZ');
CREATE FUNCTION ulid_to_timestamptz(id ulid) RETURNS timestamptz IMMUTABLE PARALLEL SAFE
    RETURN id_time(ulid_number(left(id, 10)));

CREATE FUNCTION ulid_from_uuid(id uuid) RETURNS ulid IMMUTABLE STRICT PARALLEL SAFE
    RETURN (SELECT right(ulid_digits(substring(bits FROM 1 FOR 8)::bigint), 2)
                   || ulid_digits(substring(bits FROM 9 FOR 60)::bigint) || ulid_digits(substring(bits FROM 69)::bigint)
            FROM (SELECT ('x' || encode(uuid_send(id), 'hex'))::bit(128)) AS whole (bits));
CREATE FUNCTION ulid_to_uuid(id ulid) RETURNS uuid IMMUTABLE STRICT PARALLEL SAFE
    RETURN (lpad(to_hex(ulid_number(left(id, 2))), 2, '0') || lpad(to_hex(ulid_number(substr(id, 3, 12))), 15, '0')
            || lpad(to_hex(ulid_number(right(id, 12))), 15, '0'))::uuid;

-- uuidv7.

CREATE FUNCTION uuidv7_at(ts timestamptz, rest text) RETURNS uuidv7 IMMUTABLE PARALLEL SAFE
    RETURN (lpad(to_hex(id_checked(id_millis(ts))), 12, '0') || '7' || rest)::uuid;
CREATE FUNCTION gen_uuidv7(ts timestamptz) RETURNS uuidv7 VOLATILE PARALLEL SAFE
    RETURN uuidv7_at(ts, right(encode(uuid_send(gen_random_uuid()), 'hex'), 19));
CREATE FUNCTION uuidv7_floor(ts timestamptz) RETURNS uuidv7 IMMUTABLE PARALLEL SAFE RETURN uuidv7_at(ts, '0008000000000000000');
CREATE FUNCTION uuidv7_ceil(ts timestamptz) RETURNS uuidv7 IMMUTABLE PARALLEL SAFE RETURN uuidv7_at(ts, 'fffbfffffffffffffff');
CREATE FUNCTION uuidv7_to_timestamptz(id uuidv7) RETURNS timestamptz IMMUTABLE PARALLEL SAFE
    RETURN id_time(('x' || left(encode(uuid_send(id), 'hex'), 12))::bit(48)::bigint);

-- Comparisons with a time. The planner inlines each into a comparison of the id with a bound, which
-- indexes and partitions serve. The bounds take any time, and stop at the least and the greatest id.
DO $do$
DECLARE
    t record;
    o record;
    comment text;
BEGIN
    FOR t IN SELECT * FROM (VALUES ('ulid', 'text', repeat('0', 26), '7' || repeat('Z', 25)),
                                   ('uuidv7', 'uuid', repeat('0', 32), repeat('f', 32))) AS types (name, base, nil, max)
    LOOP
        EXECUTE format($$
            CREATE FUNCTION %1$s_lower_bound(ts timestamptz) RETURNS %2$s IMMUTABLE STRICT PARALLEL SAFE
                RETURN CASE WHEN id_millis(ts) <= 0 THEN %3$L WHEN id_millis(ts) > 281474976710655 THEN %4$L ELSE %1$s_floor(ts)::%2$s END;
            CREATE FUNCTION %1$s_upper_bound(ts timestamptz) RETURNS %2$s IMMUTABLE STRICT PARALLEL SAFE
                RETURN CASE WHEN id_millis(ts) < 0 THEN %3$L WHEN id_millis(ts) >= 281474976710655 THEN %4$L ELSE %1$s_ceil(ts)::%2$s END
            $$, t.name, t.base, t.nil, t.max);
        FOR o IN SELECT * FROM (VALUES ('lt', '<', 'lower', 'gt', '>'), ('le', '<=', 'upper', 'ge', '>='),
                                       ('gt', '>', 'upper', 'lt', '<'), ('ge', '>=', 'lower', 'le', '<='))
                               AS operators (name, op, bound, mirror, mirror_op)
        LOOP
            EXECUTE format($$
                CREATE FUNCTION %1$s_%2$s_timestamptz(id %1$s, ts timestamptz) RETURNS boolean IMMUTABLE PARALLEL SAFE
                    RETURN id %3$s %1$s_%4$s_bound(ts);
                CREATE OPERATOR %3$s (LEFTARG = %1$s, RIGHTARG = timestamptz, FUNCTION = %1$s_%2$s_timestamptz);
                COMMENT ON OPERATOR %3$s (%1$s, timestamptz) IS 'compares the times with %3$s';
                CREATE FUNCTION timestamptz_%5$s_%1$s(ts timestamptz, id %1$s) RETURNS boolean IMMUTABLE PARALLEL SAFE
                    RETURN id %3$s %1$s_%4$s_bound(ts);
                CREATE OPERATOR %6$s (LEFTARG = timestamptz, RIGHTARG = %1$s, FUNCTION = timestamptz_%5$s_%1$s);
                COMMENT ON OPERATOR %6$s (timestamptz, %1$s) IS 'compares the times with %6$s'
                $$, t.name, o.name, o.op, o.bound, o.mirror, o.mirror_op);
        END LOOP;
    END LOOP;

    FOR comment IN
        SELECT format('COMMENT ON FUNCTION %s IS %L', oid::regprocedure,
                      CASE WHEN proname !~ '^gen_|_(floor|ceil|is_valid|to_timestamptz|uuid)$' THEN 'internal: ' ELSE '' END
                      || 'part of the portable edition of ulid')
        FROM pg_proc WHERE xmin = (SELECT xmin FROM pg_type WHERE oid = 'ulid'::regtype)
    LOOP
        EXECUTE comment;
    END LOOP;
END $do$;
END $types$;

-- The generators for the present time. They read the clock with date_part, since extract makes a numeric. A search
-- path of their own would cost too much, so they use only exact signatures of pg_catalog, which no overload can take over.

-- The clock's microseconds, in two digits, give the order inside a millisecond. The other fourteen come from those bytes
-- of a random UUID that hold neither its version nor its variant. Text is slow to join, so the codes of four digits
-- are shifted into one number, from left to right.
CREATE OR REPLACE FUNCTION gen_ulid() RETURNS ulid VOLATILE PARALLEL SAFE LANGUAGE plpgsql AS $$
DECLARE
    a CONSTANT bytea := '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
    micros CONSTANT bigint := pg_catalog.date_part('epoch', clock_timestamp()) * double precision '1e6';
    stamp CONSTANT bigint := micros + micros / 1000 * 24;
    high CONSTANT integer := stamp >> 30;
    low CONSTANT integer := stamp - (stamp >> 30 << 30);
    r CONSTANT bytea := uuid_send(gen_random_uuid());
BEGIN
    RETURN pg_catalog.encode(
        int4send(get_byte(a, high >> 25) << 8 | get_byte(a, high >> 20 & 31) << 8 | get_byte(a, high >> 15 & 31) << 8 | get_byte(a, high >> 10 & 31))
        || int4send(get_byte(a, high >> 5 & 31) << 8 | get_byte(a, high & 31) << 8 | get_byte(a, low >> 25) << 8 | get_byte(a, low >> 20 & 31))
        || int4send(get_byte(a, low >> 15 & 31) << 8 | get_byte(a, low >> 10 & 31) << 8 | get_byte(a, low >> 5 & 31) << 8 | get_byte(a, low & 31))
        || int4send(get_byte(a, get_byte(r, 0) & 31) << 8 | get_byte(a, get_byte(r, 1) & 31) << 8
                    | get_byte(a, get_byte(r, 2) & 31) << 8 | get_byte(a, get_byte(r, 3) & 31))
        || int4send(get_byte(a, get_byte(r, 4) & 31) << 8 | get_byte(a, get_byte(r, 5) & 31) << 8
                    | get_byte(a, get_byte(r, 7) & 31) << 8 | get_byte(a, get_byte(r, 9) & 31))
        || int4send(get_byte(a, get_byte(r, 10) & 31) << 8 | get_byte(a, get_byte(r, 11) & 31) << 8
                    | get_byte(a, get_byte(r, 12) & 31) << 8 | get_byte(a, get_byte(r, 13) & 31))
        || int2send((get_byte(a, get_byte(r, 14) & 31) << 8 | get_byte(a, get_byte(r, 15) & 31))::smallint), 'escape');
END $$;
COMMENT ON FUNCTION gen_ulid() IS 'part of the portable edition of ulid';

-- The first half of a uuidv7. The microseconds are the twelve bits after the version, as in method 3 of RFC 9562.
CREATE OR REPLACE FUNCTION uuidv7_stamp() RETURNS bytea VOLATILE PARALLEL SAFE LANGUAGE plpgsql AS $$
DECLARE
    micros CONSTANT bigint := pg_catalog.date_part('epoch', clock_timestamp()) * double precision '1e6';
BEGIN
    RETURN int8send((micros / 1000 << 16) + 28672 + micros % bigint '1000' * 4096 / 1000);
END $$;
COMMENT ON FUNCTION uuidv7_stamp() IS 'internal: part of the portable edition of ulid';

CREATE OR REPLACE FUNCTION gen_uuidv7() RETURNS uuidv7 VOLATILE PARALLEL SAFE
    RETURN encode(uuidv7_stamp() || substr(uuid_send(gen_random_uuid()), 9), 'hex')::uuid;
COMMENT ON FUNCTION gen_uuidv7() IS 'part of the portable edition of ulid';

-- What the generators of an older installation called.
DO $$ BEGIN
    SET LOCAL client_min_messages = warning;
    EXECUTE format('DROP FUNCTION IF EXISTS %1$I.id_micros_now(), %1$I.ulid_stamp(bigint), %1$I.uuidv7_stamp(bigint)', current_schema);
END $$;

-- The horizon. An INSERT locks its table before it draws an id. So once the transactions that hold that
-- lock now have ended, no row can still appear below an id that was drawn before now.
CREATE OR REPLACE PROCEDURE id_horizon(source regclass, INOUT next_id anyelement)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    longest_wait CONSTANT interval := nullif(current_setting('lock_timeout'), '0');
    began CONSTANT timestamptz := clock_timestamp();
    digits CONSTANT text := next_id;
    millis bigint;
    tree oid[];
    ancestors oid[];
    is_in_order boolean;
    targets oid[];
    writers text[];
BEGIN
    IF source IS NULL OR next_id IS NULL THEN
        RAISE null_value_not_allowed USING MESSAGE = 'the arguments of id_horizon must not be null',
            HINT = 'Pass the table, and a new id from its key''s generator, such as gen_uuidv7().';
    ELSIF NOT EXISTS (SELECT FROM pg_class WHERE oid = source) THEN
        RAISE undefined_table USING MESSAGE = format('relation with OID %s does not exist', source);
    ELSIF NOT has_table_privilege(source, 'SELECT') THEN
        RAISE insufficient_privilege USING MESSAGE = format('permission denied for table %s', source);
    ELSIF pg_is_in_recovery() THEN
        RAISE feature_not_supported USING MESSAGE = 'id_horizon cannot run on a standby',
            HINT = 'Call it on the primary, and store its result in a table for the standby.';
    ELSIF current_setting('transaction_isolation') IN ('repeatable read', 'serializable') THEN
        RAISE invalid_transaction_state USING MESSAGE = 'id_horizon needs the isolation level READ COMMITTED',
            HINT = 'Call it before the transaction begins, or use READ COMMITTED.';
    END IF;

    -- Two generators agree on the millisecond alone, so the clock must leave that of the id. The
    -- leading bits of version 6 are no Unix time.
    IF digits ~ '^[0-7][0-9A-HJKMNP-TV-Z]{25}$' THEN
        millis := (SELECT sum((strpos('0123456789ABCDEFGHJKMNPQRSTVWXYZ', substr(digits, n, 1)) - 1)::bigint << (50 - 5 * n))
                   FROM generate_series(1, 10) AS n);
    ELSIF digits ~ '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' AND digits !~ '^1.{13}6' THEN
        millis := ('x' || left(replace(digits, '-', ''), 12))::bit(48)::bigint;
    END IF;
    IF millis IS NULL AND digits !~ '^(\d{1,19}|1[0-9a-f]{7}-[0-9a-f]{4}-6[0-9a-f-]{21})$' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'next_id is not an ordered id',
            HINT = 'Draw it from the key''s own generator, such as gen_uuidv7() or nextval().';
    ELSIF millis > floor(extract(epoch FROM clock_timestamp()) * 1000) + 1 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'next_id lies in the future',
            HINT = 'Draw it from the key''s own generator. Random UUIDs are in no order, and cannot be followed.';
    END IF;
    FOR n IN 1..2 LOOP
        EXIT WHEN millis IS NULL OR extract(epoch FROM clock_timestamp()) * 1000 >= millis + 1;
        PERFORM pg_sleep(0.001);
    END LOOP;

    WITH RECURSIVE below (oid) AS (SELECT source::oid UNION SELECT inhrelid FROM pg_inherits JOIN below ON inhparent = oid)
    SELECT array_agg(oid) INTO tree FROM below;
    IF EXISTS (SELECT FROM pg_class WHERE oid = ANY (tree) AND relkind NOT IN ('r', 'p')) THEN
        RAISE wrong_object_type USING MESSAGE = format('cannot see all writers of "%s"', source),
            DETAIL = 'It is not a table on this server, or it has a foreign partition.',
            HINT = 'Name the table that holds the rows.';
    END IF;

    WITH RECURSIVE above (oid) AS (SELECT source::oid UNION SELECT inhparent FROM pg_inherits JOIN above ON inhrelid = oid)
    SELECT array_agg(oid) INTO ancestors FROM above;
    IF EXISTS (SELECT FROM pg_subscription_rel WHERE srrelid = ANY (tree || ancestors)) THEN
        RAISE wrong_object_type USING MESSAGE = format('cannot see all writers of "%s"', source),
            DETAIL = 'A subscription writes to it.', HINT = 'Follow the table on the publisher.';
    END IF;

    -- A number must have come from a sequence that the table owns, or that one of its defaults names.
    IF millis IS NULL AND digits ~ '^\d+$' THEN
        SELECT bool_and(seqcache = 1 AND seqincrement > 0 AND NOT seqcycle) INTO is_in_order FROM pg_sequence
        WHERE CASE WHEN seqrelid NOT IN (
                       SELECT objid FROM pg_depend
                       WHERE (classid, refclassid) = ('pg_class'::regclass, 'pg_class'::regclass) AND refobjid = ANY (ancestors)
                       UNION ALL SELECT refobjid FROM pg_depend JOIN pg_attrdef d ON (classid, objid) = (d.tableoid, d.oid)
                       WHERE adrelid = ANY (ancestors)) THEN false
                   WHEN has_sequence_privilege(seqrelid, 'USAGE, SELECT') THEN pg_sequence_last_value(seqrelid) >= digits::numeric END;
        IF is_in_order IS NULL THEN
            RAISE invalid_parameter_value USING MESSAGE = format('next_id has not been drawn from a sequence of "%s"', source),
                HINT = 'Pass nextval() of a sequence that the table owns, or that a default names.';
        ELSIF NOT is_in_order THEN
            RAISE object_not_in_prerequisite_state USING HINT = 'Give it CACHE 1 NO CYCLE, and renew the connections that have used it.',
                MESSAGE = format('a sequence of "%s" does not give its numbers in order', source);
        END IF;
    END IF;

    -- An id can also be drawn for a parent, or for a view with a trigger or a rule, before the table is locked.
    WITH RECURSIVE
        users (oid) AS (
            SELECT unnest(ancestors)
            UNION SELECT ev_class FROM users JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = users.oid
                  JOIN pg_rewrite r ON classid = r.tableoid AND objid = r.oid)
    SELECT tree || array_agg(oid) INTO targets FROM users
    WHERE oid = ANY (ancestors) OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = users.oid)
       OR EXISTS (SELECT FROM pg_rewrite WHERE ev_class = users.oid AND ev_type <> '1');

    -- A committing writer changes its virtual transaction id to N/0 before it announces its changes to
    -- the catalogs, and releases its table lock after that. So it is the table lock that is watched.
    LOOP
        SELECT array_agg(CASE WHEN pid = pg_backend_pid() THEN 'self' ELSE virtualtransaction END) INTO writers FROM pg_locks
        WHERE mode = 'RowExclusiveLock' AND granted AND relation = ANY (targets)
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
          AND (writers IS NULL OR EXISTS (SELECT FROM unnest(writers) AS writer
                                          WHERE virtualtransaction IN (writer, split_part(writer, '/', 1) || '/0')));
        EXIT WHEN writers IS NULL;
        IF 'self' = ANY (writers) THEN
            RAISE invalid_transaction_state USING HINT = 'Call it before the transaction writes.',
                MESSAGE = format('id_horizon cannot run in a transaction that has written to "%s"', source);
        ELSIF clock_timestamp() - began > longest_wait THEN
            RAISE lock_not_available USING MESSAGE = 'canceling statement due to lock timeout';
        END IF;
        PERFORM pg_sleep(least(0.001 + extract(epoch FROM clock_timestamp() - began) / 10, 0.1));
    END LOOP;

    -- The server takes those announcements in when it gets a lock that it does not have yet, as on this
    -- table that does not exist. Otherwise a cached plan could miss a partition that a writer attached.
    PERFORM pg_relation_size(1);
END $$;
COMMENT ON PROCEDURE id_horizon(regclass, anyelement) IS 'part of the portable edition of ulid';

-- Section expiry. The extension's install script has it too, without OR REPLACE.

-- id_expire commits, and a procedure with a SET clause cannot. So these functions read the catalogs and write the
-- statements. Those run under the caller's search path, which triggers need, and so name every schema.

-- Checks the call, and gives the number of the column that has the time.
CREATE OR REPLACE FUNCTION id_expiry_column(source regclass, keep interval, time_column name, only_if regproc,
                                            time_limit interval, rows_per_second integer, dry_run boolean) RETURNS smallint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    family oid[];
    is_managed boolean;
    number smallint;
BEGIN
    IF source IS NULL OR keep IS NULL OR dry_run IS NULL THEN
        RAISE null_value_not_allowed USING MESSAGE = '"source", "keep" and "dry_run" must not be null';
    ELSIF now() - keep > now() - interval '1 hour' THEN
        RAISE invalid_parameter_value USING MESSAGE = format('"keep" must be at least an hour, but is %s', keep),
            HINT = 'Write the unit, as in ''90 days''. A bare number counts seconds, and "m" means minutes.';
    ELSIF time_limit < '0' OR rows_per_second < 1 THEN
        RAISE invalid_parameter_value USING MESSAGE = '"time_limit" must not be negative, and "rows_per_second" must be positive';
    ELSIF NOT EXISTS (SELECT FROM pg_class WHERE oid = source) THEN
        RAISE undefined_table USING MESSAGE = format('relation with OID %s does not exist', source);
    END IF;

    WITH RECURSIVE below (oid) AS (SELECT source::oid UNION SELECT inhrelid FROM pg_inherits JOIN below ON inhparent = oid)
    SELECT array_agg(oid) INTO family FROM below;
    IF to_regclass('pg_catalog.pg_dist_partition') IS NOT NULL THEN
        is_managed := EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = ANY (family));
    END IF;
    IF EXISTS (SELECT FROM pg_extension WHERE extname = 'timescaledb') THEN
        is_managed := is_managed OR EXISTS (SELECT FROM timescaledb_information.hypertables JOIN pg_class ON relname = hypertable_name
                                            WHERE oid = source AND relnamespace::regnamespace::text = quote_ident(hypertable_schema));
    END IF;
    IF is_managed OR EXISTS (SELECT FROM pg_class WHERE oid = ANY (family) AND relkind NOT IN ('r', 'p')) THEN
        RAISE wrong_object_type USING MESSAGE = format('cannot expire the rows of %s', source),
            DETAIL = 'It is no table, or it has a foreign table below it, or Citus or TimescaleDB manages it.',
            HINT = 'Name a table that has its rows on this server.';
    ELSIF NOT (has_table_privilege(source, 'DELETE') AND has_table_privilege(source, 'SELECT')) THEN
        RAISE insufficient_privilege USING MESSAGE = format('permission denied for table %s', source), HINT = 'Ask for DELETE and SELECT on it.';
    ELSIF row_security_active(source) THEN
        RAISE insufficient_privilege USING MESSAGE = format('row-level security could hide expired rows of %s', source),
            HINT = 'Make the call as a role with BYPASSRLS, or as the owner of a table that does not force its policies.';
    ELSIF only_if IS NOT NULL AND NOT EXISTS (
        SELECT FROM pg_proc JOIN pg_class c ON reltype = proargtypes[0]
        WHERE pg_proc.oid = only_if AND pronargs = 1 AND prokind = 'f' AND prorettype = 'boolean'::regtype AND NOT proretset
          AND (c.oid = source OR c.oid IN (SELECT pg_partition_ancestors(source))))
    THEN
        RAISE invalid_parameter_value USING MESSAGE = format('"only_if" must be a function that takes a row of %s and returns boolean', source);
    END IF;

    SELECT attnum INTO number FROM pg_attribute
    WHERE attrelid = source AND attnum > 0 AND NOT attisdropped
      AND coalesce(attname = time_column, ARRAY[attnum] = (SELECT conkey FROM pg_constraint WHERE conrelid = source AND contype = 'p'));
    IF number IS NULL AND time_column IS NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%s has no primary key of one column', source),
            HINT = 'Name the column that has its rows'' time, as time_column => ''created_at''.';
    ELSIF number IS NULL THEN
        RAISE undefined_column USING MESSAGE = format('column "%s" of relation %s does not exist', time_column, source);
    END IF;
    RETURN number;
END $$;
COMMENT ON FUNCTION id_expiry_column(regclass, interval, name, regproc, interval, integer, boolean) IS 'internal: checks the arguments of id_expire';

-- Conditions on the table as t, with the names that it has now. A row has expired if it is wanted and has a time.
-- An id is far if it would lie over a year ahead.
CREATE OR REPLACE FUNCTION id_expiry_terms(source regclass, number smallint, cutoff timestamptz, only_if regproc,
                                           OUT key text, OUT wanted text, OUT has_time text, OUT far text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET DateStyle = ISO AS $$
DECLARE
    ends CONSTANT timestamptz[] := ARRAY[cutoff, now() + interval '1 year'];
    millis CONSTANT bigint[] := ARRAY(SELECT floor(extract(epoch FROM greatest(moment, 'epoch')) * 1000) FROM unnest(ends) AS moment);
    base pg_type;
    given text;
    is_portable_ulid boolean := false;
    epoch bigint;
    bounds text[];
BEGIN
    SELECT format('t.%I', attname), atttypid, pg_get_expr(adbin, adrelid) INTO key, base.typbasetype, given
    FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum) WHERE (attrelid, attnum) = (source, number) AND NOT attisdropped;
    IF NOT FOUND THEN
        RAISE undefined_column USING MESSAGE = 'the table or its time column was dropped while its rows were being expired';
    END IF;
    WHILE base.typbasetype <> 0 LOOP
        SELECT * INTO base FROM pg_type WHERE oid = base.typbasetype;
        given := coalesce(given, pg_get_expr(base.typdefaultbin, 0));
        is_portable_ulid := is_portable_ulid OR base.typname = 'ulid' AND base.typbasetype = 'text'::regtype
            AND EXISTS (SELECT FROM pg_proc WHERE (proname, prorettype) = ('ulid_floor', base.oid));
    END LOOP;

    has_time := 'true';
    IF base.oid IN ('timestamptz'::regtype, 'timestamp'::regtype, 'date'::regtype) THEN
        wanted := format('%s OPERATOR(pg_catalog.<) %L::pg_catalog.timestamptz', key, cutoff);
        IF base.oid <> 'timestamptz'::regtype THEN
            wanted := format('%s AND %s OPERATOR(pg_catalog.<) %L::pg_catalog.timestamp', wanted, key, cutoff AT TIME ZONE INTERVAL '0');
        END IF;
    ELSIF EXISTS (SELECT FROM pg_proc WHERE oid = base.typinput AND prosrc ~ '^ulidext_') THEN
        bounds := ARRAY(SELECT format('%L::pg_catalog.timestamptz', moment) FROM unnest(ends) AS moment);
    ELSIF base.oid = 'uuid'::regtype THEN
        bounds := ARRAY(SELECT format('%L::pg_catalog.uuid', rpad(lpad(to_hex(n), 12, '0'), 32, '0')) FROM unnest(millis) AS n);
        has_time := format('pg_catalog.int4shr(pg_catalog.get_byte(pg_catalog.uuid_send(%1$s), 6), 4) OPERATOR(pg_catalog.=) 7 AND '
                           'pg_catalog.int4shr(pg_catalog.get_byte(pg_catalog.uuid_send(%1$s), 8), 6) OPERATOR(pg_catalog.=) 2', key);
    ELSIF is_portable_ulid THEN
        bounds := ARRAY(SELECT format('%L::pg_catalog.text COLLATE pg_catalog."C"', (
            SELECT string_agg(substr('0123456789ABCDEFGHJKMNPQRSTVWXYZ', (n >> shift & 31)::int + 1, 1), '' ORDER BY shift DESC)
            FROM generate_series(0, 45, 5) AS shift)) FROM unnest(millis) AS n);
    ELSIF base.oid = 'bigint'::regtype THEN
        -- A number from the epoch's first day is taken for a sequence's.
        SELECT coalesce(nullif(digits[1], ''), substring(pg_get_function_arguments(oid) FROM '[0-9]+')) INTO epoch
        FROM pg_proc, format('%s.%I(', pronamespace::regnamespace, proname) AS call,
             regexp_match(substr(given, length(call) + 1), '^(?:epoch_ms => )?[(]?''?([0-9]*)''?[)]?(?:::bigint)?[)]$') AS digits
        WHERE proname = 'gen_snowflake' AND prosrc = 'ulidext_gen_snowflake' AND starts_with(given, call) AND digits IS NOT NULL;
        bounds := ARRAY(SELECT format('%L::bigint', least(greatest(n - epoch, 0), 2199023255551) << 22) FROM unnest(millis) AS n WHERE epoch IS NOT NULL);
        has_time := format('%s OPERATOR(pg_catalog.>=) %s', key, 86400000::bigint << 22);
    END IF;
    wanted := coalesce(wanted, key || ' OPERATOR(pg_catalog.<) ' || bounds[1]);
    far := key || ' OPERATOR(pg_catalog.>) ' || bounds[2];
    IF wanted IS NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = format('column %s of %s holds no time', substr(key, 3), source),
            DETAIL = 'It must be a timestamptz, a timestamp, a date, a uuid, one of this extension''s types, or a bigint whose default is gen_snowflake() with a constant epoch.',
            HINT = 'Name the column that has the rows'' time, as time_column => ''created_at''.';
    ELSIF only_if IS NOT NULL THEN
        SELECT format('%s AND %s.%I(t.*::%s.%I)', wanted, pronamespace::regnamespace, proname, typnamespace::regnamespace, typname) INTO STRICT wanted
        FROM pg_proc JOIN pg_type t ON t.oid = proargtypes[0] WHERE pg_proc.oid = only_if;
    END IF;
END $$;
COMMENT ON FUNCTION id_expiry_terms(regclass, smallint, timestamptz, regproc) IS 'internal: the conditions by which id_expire finds rows';

-- Random keys can look old by chance, and then more of them look as if they were from the far future.
CREATE OR REPLACE FUNCTION id_expiry_check_order(source regclass, key text, has_time text, far text) RETURNS void
LANGUAGE plpgsql STRICT SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    far_keys bigint;
    far_times bigint;
    near_times bigint;
BEGIN
    EXECUTE format('SELECT count(*), count(*) FILTER (WHERE %s) FROM (SELECT %s FROM %s AS t WHERE %s LIMIT 10000) AS t', has_time, key, source, far)
    INTO far_keys, far_times;
    IF far_keys = 0 THEN RETURN; END IF;
    EXECUTE format('SELECT count(*) FROM (SELECT FROM %s AS t WHERE NOT %s AND %s LIMIT 10) AS t', source, far, has_time) INTO near_times;
    IF far_times >= greatest(near_times, 1) OR far_keys >= 10 AND near_times = 0 THEN
        RAISE invalid_parameter_value USING MESSAGE = format('the values in column %s of %s are not ordered by time', substr(key, 3), source),
            DETAIL = 'Some of them would lie over a year in the future, so others may look old without being so.',
            HINT = 'Name the column that has the rows'' time, as time_column => ''created_at''.';
    END IF;
END $$;
COMMENT ON FUNCTION id_expiry_check_order(regclass, text, text, text) IS 'internal: refuses keys that are not ordered by time';

-- What a deletion reaches through foreign keys: the tables that it changes, those that it only reads, and the
-- keys that it follows. It is entangled if a row's fate can depend on which others have gone before it. It is
-- predictable if the keys alone decide what goes, and can be vetoed if a trigger or a rule can keep a row.
CREATE OR REPLACE FUNCTION id_expiry_reach(source regclass, OUT changed regclass[], OUT checked regclass[], OUT keys oid[],
                                           OUT is_entangled boolean, OUT is_predictable boolean, OUT can_be_vetoed boolean)
LANGUAGE sql SET search_path = pg_catalog, pg_temp AS $$
    WITH RECURSIVE
        links (origin, target, action) AS (
            SELECT inhparent, inhrelid, ' '::"char" FROM pg_inherits
            UNION ALL SELECT confrelid, conrelid, confdeltype FROM pg_constraint WHERE contype = 'f'),
        -- Setting a reference to null can change a key, whose own ON UPDATE actions then follow.
        reached (oid, loses_rows) AS (
            SELECT source::oid, true
            UNION SELECT target, loses_rows AND action IN (' ', 'c') FROM reached JOIN links ON origin = oid WHERE loses_rows AND action IN ('c', 'n', 'd') OR action = ' '
               OR NOT loses_rows AND EXISTS (SELECT FROM pg_constraint WHERE (confrelid, conrelid) = (origin, target) AND confupdtype IN ('c', 'n', 'd'))),
        followed AS (SELECT c.* FROM pg_constraint c JOIN reached ON reached.oid = confrelid WHERE loses_rows AND to_jsonb(c) ->> 'conenforced' IS DISTINCT FROM 'false'),
        triggers AS (SELECT t.*, loses_rows, tgconstrindid <> 0 AS is_of_key FROM pg_trigger t JOIN reached ON reached.oid = tgrelid),
        rules AS (SELECT FROM pg_rewrite JOIN reached ON reached.oid = ev_class WHERE ev_type IN ('2', '4'))
    SELECT ARRAY(SELECT DISTINCT oid::regclass FROM reached),
           ARRAY(SELECT conrelid::regclass FROM followed EXCEPT SELECT oid FROM reached),
           ARRAY(SELECT oid FROM followed),
           EXISTS (SELECT FROM followed JOIN reached ON reached.oid = conrelid WHERE confdeltype IN ('a', 'r') OR conrelid = source),
           current_setting('session_replication_role') <> 'replica' AND NOT EXISTS (TABLE rules) AND NOT EXISTS (
               SELECT FROM triggers WHERE CASE WHEN is_of_key THEN tgenabled IN ('D', 'R') ELSE tgtype & CASE WHEN loses_rows THEN 8 ELSE 16 END <> 0 END),
           EXISTS (TABLE rules) OR EXISTS (SELECT FROM triggers WHERE tgtype & 11 = 11)
$$;
COMMENT ON FUNCTION id_expiry_reach(regclass) IS 'internal: the tables and foreign keys that a deletion reaches';

-- The server looks for the referring rows of each deleted one. Without an index, that takes quadratic time.
CREATE OR REPLACE FUNCTION id_expiry_check_indexes(source regclass, keys oid[], dry_run boolean) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    large text;
    small text;
BEGIN
    WITH RECURSIVE referring (top, oid, names) AS (
        SELECT conrelid, conrelid, ARRAY(SELECT attname FROM unnest(conkey) AS number JOIN pg_attribute ON (attrelid, attnum) = (conrelid, number))
        FROM pg_constraint WHERE oid = ANY (keys)
        UNION SELECT top, inhrelid, names FROM referring JOIN pg_inherits ON inhparent = oid JOIN pg_partitioned_table ON partrelid = oid),
    unindexed AS (
        SELECT format('CREATE INDEX CONCURRENTLY ON %s (%s);', oid::regclass, (SELECT string_agg(quote_ident(name), ', ') FROM unnest(names) AS name)) AS remedy,
               sum(pg_relation_size(oid)) OVER (PARTITION BY top, names) > 8 * 1024 * 1024 AS is_large
        FROM referring JOIN pg_class USING (oid)
        WHERE relkind = 'r' AND NOT EXISTS (
            SELECT FROM pg_index JOIN pg_class i ON i.oid = indexrelid JOIN pg_am a ON a.oid = i.relam
            WHERE indrelid = referring.oid AND indisvalid AND amname IN ('btree', 'hash') AND indnkeyatts >= cardinality(names)
              AND names <@ ARRAY(SELECT attname FROM pg_attribute WHERE attrelid = indrelid AND attnum = ANY ((indkey::int2[])[:cardinality(names) - 1]))
              AND NOT EXISTS (SELECT FROM string_to_table(pg_get_expr(indpred, indrelid, true), ' AND ') AS part
                              WHERE part NOT IN (SELECT format('%I IS NOT NULL', name) FROM unnest(names) AS name))))
    SELECT string_agg(remedy, chr(10) ORDER BY remedy) FILTER (WHERE is_large), string_agg(remedy, chr(10) ORDER BY remedy) FILTER (WHERE NOT is_large)
    INTO large, small FROM (SELECT remedy, bool_or(is_large) AS is_large FROM unindexed GROUP BY remedy) AS needed;
    IF dry_run AND small IS NOT NULL THEN
        RAISE NOTICE USING MESSAGE = 'these foreign keys will need an index once their table has over 8 MB', DETAIL = small;
    END IF;
    IF large IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = format('cannot expire the rows of %s while a foreign key lacks an index', source),
            DETAIL = large, HINT = 'Create each index. Without it, the referring table would be read once for every deleted row.';
    END IF;
END $$;
COMMENT ON FUNCTION id_expiry_check_indexes(regclass, oid[], boolean) IS 'internal: refuses a large referring table that has no index';

-- A condition that leaves out the rows which a foreign key holds, be it below cascades. Trying each would cost
-- transaction ids every night. It may let a held row through, but must never keep one that DELETE would remove.
-- So the holding row must be in a table that the deletion cannot change.
CREATE OR REPLACE FUNCTION id_expiry_unheld(source regclass, changed regclass[], keys oid[]) RETURNS text
LANGUAGE sql SET search_path = pg_catalog, pg_temp AS $$
    WITH RECURSIVE
        -- The comparisons are those of ri_GenerateQual(), and each has a place for two aliases.
        joins AS (
            SELECT c.oid, confrelid, conrelid, confdeltype, CASE WHEN r.relkind = 'r' THEN 'ONLY ' ELSE '' END || conrelid::regclass AS referring,
                   string_agg('%1$s.' || replace(format('%I%s OPERATOR(%s.=) ', p.attname, casts[1], oprnamespace::regnamespace), '%', '%%')
                              || '%2$s.' || replace(quote_ident(f.attname) || casts[2], '%', '%%'), ' AND ') AS condition
            FROM pg_constraint c JOIN pg_class r ON r.oid = conrelid, unnest(confkey, conkey, conpfeqop) AS parts (referenced, own, op),
                 pg_attribute p, pg_attribute f, pg_operator o, LATERAL (SELECT ARRAY(
                     SELECT CASE WHEN typtype = 'p' THEN '' ELSE format('::%s.%I', typnamespace::regnamespace, typname) END
                     FROM unnest(ARRAY[oprleft, oprright]) WITH ORDINALITY AS sides (oid, side) JOIN pg_type USING (oid) ORDER BY side)) AS sides (casts)
            WHERE c.oid = ANY (keys) AND (p.attrelid, p.attnum, f.attrelid, f.attnum, o.oid) = (confrelid, referenced, conrelid, own, op)
              AND NOT EXISTS (SELECT FROM pg_constraint WHERE (oid, confrelid) = (c.conparentid, c.confrelid))
              AND has_table_privilege(conrelid, 'SELECT') AND has_schema_privilege(r.relnamespace, 'USAGE') AND NOT row_security_active(conrelid)
            GROUP BY c.oid, r.relkind
            HAVING bool_and(oprname = '=' AND p.attcollation = f.attcollation AND (casts[1] <> '' OR oprnamespace = 'pg_catalog'::regnamespace))),
        -- A key to a parent by inheritance says nothing of its children's rows.
        paths (passed, alias, tables, conditions, is_held) AS (
            SELECT ARRAY[oid], 't', '{}'::text[],
                   CASE WHEN relkind = 'r' AND relhassubclass THEN ARRAY[format('t.tableoid OPERATOR(pg_catalog.=) %L::pg_catalog.oid', oid)] END COLLATE "C", false
            FROM pg_class WHERE oid = source
            UNION ALL
            SELECT passed || conrelid, next, tables || format('%s AS %s', referring, next), conditions || format(condition, alias, next), confdeltype <> 'c'
            FROM paths JOIN joins ON confrelid = passed[cardinality(passed)], format('t%s', cardinality(passed)) AS next
            WHERE NOT is_held AND cardinality(passed) <= 6
              AND CASE WHEN confdeltype = 'c' THEN conrelid <> ALL (passed) ELSE confdeltype IN ('a', 'r') AND conrelid <> ALL (changed::oid[]) END)
    SELECT string_agg(format(' AND NOT EXISTS (SELECT FROM %s WHERE %s)', array_to_string(tables, ', '), array_to_string(conditions, ' AND ')), '')
    FROM (SELECT * FROM paths WHERE is_held LIMIT 50) AS nearest
$$;
COMMENT ON FUNCTION id_expiry_unheld(regclass, regclass[], oid[]) IS 'internal: a condition for the rows that no foreign key holds';

-- The query for the expired rows' places, as arrays of a bounded size. It is cheapest to take 256 pages at a time. But
-- where rows can hold each other, the newest go first, since they refer to older ones. Together, all have one leaf.
CREATE OR REPLACE FUNCTION id_expiry_search(source regclass, key text, wanted text, has_time text, is_entangled boolean, is_together boolean)
RETURNS text LANGUAGE sql SET search_path = pg_catalog, pg_temp AS $$
    SELECT format('SELECT leaf, pg_catalog.array_agg(place) FILTER (WHERE has_time) AS places, pg_catalog.bool_and(has_time) AS all_have_times '
                  'FROM (SELECT %s AS leaf, t.ctid AS place, %s AS has_time, %s AS n FROM %s AS t WHERE %s) AS found %s',
                  CASE WHEN is_together THEN 'NULL::pg_catalog.oid' ELSE 't.tableoid' END, has_time,
                  CASE WHEN is_entangled THEN format('pg_catalog.row_number() OVER (ORDER BY %s DESC)', key)
                       ELSE 'pg_catalog.substr(pg_catalog.tidsend(t.ctid), 1, 3)' END, source, wanted,
                  CASE WHEN is_entangled THEN 'GROUP BY n OPERATOR(pg_catalog./) 65536, leaf ORDER BY pg_catalog.min(n)' ELSE 'GROUP BY leaf, n ORDER BY leaf, n' END)
$$;
COMMENT ON FUNCTION id_expiry_search(regclass, text, text, text, boolean, boolean) IS 'internal: the query by which id_expire finds rows';

-- Takes the tables' locks, so that a batch waits only for rows. It waits for long only while it holds nothing, and
-- so cannot deadlock with a migration. A table may be renamed or dropped while it waits.
CREATE OR REPLACE FUNCTION id_expiry_lock(changed regclass[], checked regclass[]) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    callers_timeout CONSTANT text := current_setting('lock_timeout');
    deadline CONSTANT timestamptz := clock_timestamp() + nullif(callers_timeout, '0')::interval;
    awaited regclass;
    name text;
BEGIN
    LOOP
        BEGIN
            FOR awaited, name IN
                SELECT oid, oid::regclass FROM pg_class
                WHERE oid = ANY (changed || checked) AND relkind IN ('r', 'p') AND has_schema_privilege(relnamespace, 'USAGE')
                  AND has_table_privilege(oid, CASE WHEN oid = ANY (changed) THEN 'UPDATE, DELETE' ELSE 'SELECT' END)
                  AND oid NOT IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = ANY (changed))
                ORDER BY oid IS DISTINCT FROM awaited
            LOOP
                EXECUTE format('LOCK %s IN %s MODE', name, CASE WHEN awaited = ANY (changed) THEN 'ROW EXCLUSIVE' ELSE 'ACCESS SHARE' END);
                IF name::regclass <> awaited THEN RAISE undefined_table; END IF;
                SET LOCAL lock_timeout = '50ms';
            END LOOP;
            PERFORM set_config('lock_timeout', callers_timeout, true);
            RETURN;
        EXCEPTION WHEN lock_not_available OR undefined_table OR invalid_schema_name THEN
            IF clock_timestamp() > deadline THEN RAISE; END IF;
        END;
    END LOOP;
END $$;
COMMENT ON FUNCTION id_expiry_lock(regclass[], regclass[]) IS 'internal: takes the locks for a batch of id_expire';

-- The table in which a batch deletes. Through the source, each place would be looked at in every partition. So it
-- is the partition itself, where that comes to the same.
CREATE OR REPLACE FUNCTION id_expiry_target(source regclass, leaf regclass) RETURNS regclass
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN coalesce((
        SELECT oid FROM pg_class
        WHERE oid = leaf AND relispartition AND source IN (SELECT pg_partition_ancestors(leaf)) AND NOT row_security_active(oid)
          AND has_table_privilege(oid, 'DELETE') AND has_table_privilege(oid, 'SELECT') AND has_schema_privilege(relnamespace, 'USAGE')
          AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid IN (source, leaf) AND tgtype & 9 = 8)
          AND NOT EXISTS (SELECT FROM pg_rewrite WHERE ev_class IN (source, leaf))
          AND NOT EXISTS (SELECT FROM pg_inherits WHERE inhrelid = leaf AND inhdetachpending)), source);
END $$;
COMMENT ON FUNCTION id_expiry_target(regclass, regclass) IS 'internal: the table in which a batch of id_expire deletes';

-- Deletes those of the rows at these places that have expired. Without a leaf, they can be in any partition.
-- `missed` were no longer there, and `failure` is the SQLSTATE of an error that may concern just one row.
CREATE OR REPLACE FUNCTION id_expiry_delete(target regclass, leaf oid, places tid[], expired text, can_be_vetoed boolean, path text,
                                            wait_ms integer, OUT deleted bigint, OUT missed bigint, OUT failure text, OUT reason text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET enable_tidscan = on SET jit = off AS $$
DECLARE
    -- The subquery hides the list's length, and IS TRUE hides the index. Otherwise each batch may read all expired rows.
    rows CONSTANT text := format('FROM %s AS t WHERE t.ctid OPERATOR(pg_catalog.=) ANY ((SELECT $1)::pg_catalog.tid[]) AND (%s%s) IS TRUE',
                                 target, CASE WHEN leaf IS NOT NULL THEN 't.tableoid OPERATOR(pg_catalog.=) $2 AND ' END, expired);
    counting CONSTANT text := 'SELECT pg_catalog.count(*) ' || rows;
    deleting CONSTANT text := 'DELETE ' || rows;
    present bigint;
BEGIN
    PERFORM set_config('lock_timeout', least(wait_ms, ceil(extract(epoch FROM current_setting('deadlock_timeout')::interval) * 250))::text, true);
    BEGIN
        PERFORM set_config('search_path', path, true);
        IF can_be_vetoed THEN EXECUTE counting INTO present USING places, leaf; END IF;
        EXECUTE deleting USING places, leaf;
        GET DIAGNOSTICS deleted = ROW_COUNT;
        SET CONSTRAINTS ALL IMMEDIATE;
        SET LOCAL search_path = pg_catalog, pg_temp;
        missed := cardinality(places) - coalesce(present, deleted);
    EXCEPTION WHEN integrity_constraint_violation OR lock_not_available OR deadlock_detected OR serialization_failure THEN
        SELECT 0, 0, SQLSTATE, SQLERRM INTO deleted, missed, failure, reason;
    END;
END $$;
COMMENT ON FUNCTION id_expiry_delete(regclass, oid, tid[], text, boolean, text, integer) IS 'internal: deletes one batch for id_expire';

-- A COMMIT inside a block that catches errors always fails, but for another reason where the call is atomic.
CREATE OR REPLACE FUNCTION id_expiry_check_commit(failure text) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    COMMIT;
EXCEPTION WHEN invalid_transaction_termination THEN
    IF SQLERRM = failure THEN
        RAISE invalid_transaction_termination USING MESSAGE = 'id_expire must be able to commit',
            DETAIL = 'It was called inside a transaction block, a function, or a block that catches errors.',
            HINT = 'Send the CALL by itself, with autocommit on: autocommit=True in psycopg, and setAutoCommit(true) in JDBC.';
    END IF;
END $$;
COMMENT ON FUNCTION id_expiry_check_commit(text) IS 'internal: refuses a call of id_expire that cannot commit';

-- Each pass searches once for the places of the expired rows. The first COMMIT stores that result, and lets go of
-- its snapshot. A place that goes stale does no harm, because each DELETE tests the condition again.
-- The body is written out with the schema of the functions above in place of OWN.
DO $do$ BEGIN EXECUTE pg_catalog.format($create$
CREATE OR REPLACE PROCEDURE id_expire(
    source regclass, keep interval, time_column name DEFAULT NULL, only_if regproc DEFAULT NULL, time_limit interval DEFAULT NULL,
    rows_per_second integer DEFAULT NULL, dry_run boolean DEFAULT false, INOUT deleted bigint DEFAULT NULL, INOUT finished boolean DEFAULT NULL
) LANGUAGE plpgsql AS %L $create$, pg_catalog.replace($body$
DECLARE
    path CONSTANT pg_catalog.text := pg_catalog.current_setting('search_path');
    began CONSTANT pg_catalog.timestamptz := pg_catalog.clock_timestamp();
    number CONSTANT smallint := OWN.id_expiry_column(source, keep, time_column, only_if, time_limit, rows_per_second, dry_run);
    cutoff CONSTANT pg_catalog.timestamptz := pg_catalog.now() OPERATOR(pg_catalog.-) keep;
    reach pg_catalog.record;
    terms pg_catalog.record;
    part pg_catalog.record;
    batch pg_catalog.record;
    query pg_catalog.text;
    unheld pg_catalog.text;
    places pg_catalog.tid[];
    batch_began pg_catalog.timestamptz;
    spent interval;
    overhead interval;  -- the shortest batch so far
    size integer := 16;
    wait_ms integer := 100;
    done integer;
    tried bigint := 0;
    remaining bigint;
    all_have_times boolean;
    missed bigint;      -- these three count within a pass
    locked bigint;
    refused bigint;
    deleted_before bigint;
    is_together boolean := false;
    is_late boolean := false;
    reason pg_catalog.text;
BEGIN
    SET LOCAL search_path = pg_catalog, pg_temp;
    deleted := 0;
    reach := OWN.id_expiry_reach(source);
    terms := OWN.id_expiry_terms(source, number, cutoff, only_if);
    PERFORM OWN.id_expiry_check_order(source, terms.key, terms.has_time, terms.far), OWN.id_expiry_check_indexes(source, reach.keys, dry_run);
    IF NOT dry_run THEN
        BEGIN COMMIT; EXCEPTION WHEN invalid_transaction_termination THEN PERFORM OWN.id_expiry_check_commit(SQLERRM); END;
    END IF;

    <<passes>> FOR pass IN 1..CASE WHEN dry_run THEN 0 ELSE 6 END LOOP
        COMMIT; SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL search_path = pg_catalog, pg_temp; SET LOCAL jit = off;
        PERFORM OWN.id_expiry_lock('{}', source || reach.checked);
        terms := OWN.id_expiry_terms(source, number, cutoff, only_if);
        unheld := CASE WHEN reach.is_predictable AND reach.checked <> '{}' THEN OWN.id_expiry_unheld(source, reach.changed, reach.keys) END;
        query := OWN.id_expiry_search(source, terms.key, terms.wanted || coalesce(unheld, ''), terms.has_time, reach.is_entangled, is_together);
        SELECT 0, true, 0, 0, 0, CASE WHEN is_together THEN deleted_before ELSE deleted END INTO remaining, all_have_times, missed, locked, refused, deleted_before;
        PERFORM set_config('search_path', path, true);
        FOR part IN EXECUTE query LOOP
            SET LOCAL search_path = pg_catalog, pg_temp;
            places := part.places;
            SELECT 0, remaining + coalesce(cardinality(places), 0), all_have_times AND part.all_have_times INTO done, remaining, all_have_times;
            WHILE done < cardinality(places) LOOP
                COMMIT; SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL search_path = pg_catalog, pg_temp;
                spent := greatest(clock_timestamp() - began, tried * interval '1 s' / rows_per_second);
                is_late := (tried > 0 AND spent >= time_limit) IS TRUE;
                EXIT passes WHEN is_late;
                PERFORM pg_sleep_until(began + spent) WHERE rows_per_second IS NOT NULL;

                PERFORM OWN.id_expiry_lock(reach.changed, reach.checked);
                terms := OWN.id_expiry_terms(source, number, cutoff, only_if);
                size := least(CASE WHEN is_together THEN cardinality(places) ELSE least(size, rows_per_second) END, cardinality(places) - done);
                batch_began := clock_timestamp();
                batch := OWN.id_expiry_delete(OWN.id_expiry_target(source, part.leaf), part.leaf, places[done + 1 : done + size],
                                              terms.wanted || ' AND ' || terms.has_time, reach.can_be_vetoed, path, wait_ms);
                spent := clock_timestamp() - batch_began;
                IF batch.failure IS NOT NULL AND size > 1 AND NOT is_together THEN
                    size := size / 2;
                    CONTINUE;
                END IF;
                SELECT done + size, tried + size, deleted + batch.deleted, remaining - batch.deleted, missed + batch.missed
                INTO done, tried, deleted, remaining, missed;
                IF batch.failure IS NULL THEN
                    overhead := least(overhead, spent);
                    wait_ms := 100;
                    size := CASE WHEN spent - overhead < '20 ms' THEN least(size * 2, 16384) WHEN spent - overhead > '40 ms' THEN (size + 1) / 2 ELSE size END;
                ELSIF batch.failure LIKE '23%' THEN
                    SELECT refused + size, batch.reason INTO refused, reason;
                ELSE  -- Whoever has locked this row may have locked the next ones too.
                    SELECT locked + size, 1, batch.reason INTO locked, wait_ms, reason;
                END IF;
            END LOOP;
        END LOOP;
        SET LOCAL search_path = pg_catalog, pg_temp;
        -- A row that was refused may be free to go now that others have, or together with them.
        is_together := reach.is_entangled AND refused BETWEEN 2 AND 16384 AND NOT is_together;
        EXIT WHEN NOT (is_together OR missed > 0 OR pass = 1 AND locked BETWEEN 1 AND 100 OR reach.is_entangled AND refused > 0 AND deleted > deleted_before);
    END LOOP;

    IF dry_run OR is_late OR remaining > 0 OR unheld IS NOT NULL THEN
        IF NOT dry_run THEN COMMIT; SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL search_path = pg_catalog, pg_temp; END IF;
        PERFORM OWN.id_expiry_lock('{}', ARRAY[source]);
        terms := OWN.id_expiry_terms(source, number, cutoff, only_if);
        query := format('SELECT pg_catalog.count(*) FILTER (WHERE %1$s), pg_catalog.bool_and(%1$s) FROM %2$s AS t WHERE %3$s',
                        terms.has_time, source, terms.wanted);
        PERFORM set_config('search_path', path, true);
        EXECUTE query INTO remaining, all_have_times;
        SET LOCAL search_path = pg_catalog, pg_temp;
    END IF;
    finished := remaining = 0;
    IF dry_run THEN
        deleted := remaining;
    ELSIF NOT finished THEN
        RAISE WARNING USING MESSAGE = format('%s expired %s left in %s', remaining, CASE remaining WHEN 1 THEN 'row is' ELSE 'rows are' END, source),
            DETAIL = concat_ws(' ', CASE WHEN is_late THEN 'The time limit was reached.' END,
                CASE WHEN locked > 0 THEN 'Other transactions had locked some.' END, 'One failed with: ' || reason || '.',
                CASE WHEN unheld IS NOT NULL AND NOT is_late AND remaining > locked + refused THEN 'Foreign keys still refer to some, or to rows that would go with them.' END,
                CASE WHEN reach.can_be_vetoed THEN 'A trigger or a rule may have kept some.' END, CASE WHEN missed > 0 THEN 'Some were being changed.' END);
    END IF;
    IF NOT all_have_times THEN
        RAISE WARNING USING MESSAGE = format('rows of %s whose keys hold no time stay, whatever their age', source),
            HINT = 'To expire them, name a column that has their time, as time_column => ''created_at''.';
    END IF;
    PERFORM set_config('search_path', path, true);
END $body$, 'OWN.', pg_catalog.format('%I.', pg_catalog.current_schema())));
END $do$;
COMMENT ON PROCEDURE id_expire(regclass, interval, name, regproc, interval, integer, boolean, bigint, boolean)
    IS 'deletes the rows that are older than now() - keep, in short batches';

-- End of section.

COMMIT;
