-- The portable edition of the ulid extension, in plain SQL, for PostgreSQL 14 and later.
-- It goes into the first schema on the search path:  psql -v ON_ERROR_STOP=1 -f ulid_portable.sql
--
-- Run again, it adds what an older installation lacks.
--
-- Function bodies are bound when they are made, so they do not depend on the search path.
BEGIN;

DO $types$ BEGIN
IF obj_description(to_regprocedure(quote_ident(current_schema) || '.id_micros_now()'), 'pg_proc') ~ 'portable edition of ulid' THEN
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
CREATE FUNCTION id_micros_now() RETURNS bigint VOLATILE PARALLEL SAFE
    RETURN extract(epoch FROM clock_timestamp()) * 1000000;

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

-- ulid. The clock's microseconds, in two digits, give the order inside a millisecond.

CREATE FUNCTION ulid_at(ts timestamptz, rest text) RETURNS ulid IMMUTABLE PARALLEL SAFE
    RETURN right(ulid_digits(id_checked(id_millis(ts))), 10) || rest;
CREATE FUNCTION ulid_stamp(micros bigint) RETURNS text IMMUTABLE PARALLEL SAFE
    RETURN ulid_digits(micros / 1000 * 1024 + micros % 1000);

CREATE FUNCTION gen_ulid() RETURNS ulid VOLATILE PARALLEL SAFE
    RETURN ulid_stamp(id_micros_now()) || left(ulid_random_digits(), 14);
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

-- uuidv7. The microseconds are the twelve bits after the version, as in method 3 of RFC 9562.

CREATE FUNCTION uuidv7_at(ts timestamptz, rest text) RETURNS uuidv7 IMMUTABLE PARALLEL SAFE
    RETURN (lpad(to_hex(id_checked(id_millis(ts))), 12, '0') || '7' || rest)::uuid;
CREATE FUNCTION uuidv7_stamp(micros bigint) RETURNS bytea IMMUTABLE PARALLEL SAFE
    RETURN int8send((micros / 1000 << 16) + 28672 + micros % 1000 * 4096 / 1000);

CREATE FUNCTION gen_uuidv7() RETURNS uuidv7 VOLATILE PARALLEL SAFE
    RETURN encode(uuidv7_stamp(id_micros_now()) || substr(uuid_send(gen_random_uuid()), 9), 'hex')::uuid;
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

COMMIT;
