-- A query that resolved before CREATE EXTENSION resolves the same afterwards.
\pset tuples_only on
\pset format unaligned
BEGIN;
SET LOCAL client_min_messages = warning;
SET LOCAL plan_cache_mode = force_generic_plan;

-- The names that we share with PostgreSQL, uuid-ossp or pgcrypto.
CREATE TABLE shared AS
    SELECT DISTINCT ours.oprname AS name, true AS is_operator
    FROM pg_operator ours JOIN members USING (oid) JOIN pg_operator theirs USING (oprname)
    WHERE catalog = 'pg_operator'::regclass AND theirs.oid NOT IN (SELECT oid FROM members)
    UNION SELECT ours.proname, false
    FROM pg_proc ours JOIN members USING (oid) JOIN pg_proc theirs USING (proname)
    WHERE catalog = 'pg_proc'::regclass AND theirs.oid NOT IN (SELECT oid FROM members);
SELECT string_agg(name, ' ' ORDER BY name) FROM shared;

CREATE TYPE mood AS ENUM ('1');
CREATE DOMAIN label AS varchar;
CREATE TABLE samples (type text, literal text);
INSERT INTO samples SELECT unnest('{text,varchar,bpchar,name,\"char\",label,mood,bytea,boolean,smallint,
    integer,bigint,numeric,float8,oid,interval,jsonb}'::text[]), '1';
INSERT INTO samples SELECT unnest('{date,timestamp,timestamptz}'::text[]), '2026-01-01';
INSERT INTO samples VALUES ('uuid', '017f22e2-79b0-7cc3-98c4-dc0c0c07398f'), ('text[]', '{}'),
    ('uuid[]', '{}'), ('tstzrange', 'empty');
SELECT format('CREATE TABLE operands (%s)', string_agg(format('%I %s', type, type), ', ')) AS create_operands FROM samples \gset
:create_operands;

CREATE TABLE expressions AS
    WITH typed AS (SELECT quote_ident(type) AS operand, quote_literal(literal) AS literal FROM samples),
    pairs (a, b) AS (
        SELECT x.operand, y.operand FROM typed x, typed y
        UNION SELECT operand, unnest(ARRAY[literal, '$1']) FROM typed
        UNION SELECT unnest(ARRAY[literal, '$1']), operand FROM typed
        UNION VALUES ('$1', '$2'), ('$1', '''1'''), ('''1''', '$1'), ('''1''', '''1'''))
    SELECT format('%s %s %s', a, name, b) AS expression FROM pairs, shared WHERE is_operator
    UNION SELECT format('%s = ANY (%s)', a, b) FROM pairs
    UNION SELECT format('%s(%s)', name, a) FROM pairs, shared WHERE NOT is_operator
    UNION SELECT unnest(ARRAY['uuidv7()', 'uuidv7($1)', 'uuidv7("interval")', 'uuidv7(interval ''-1 day'')',
                              'uuidv7(''-1 day'')']);

-- The expression with its casts and its parameters' types, or null if it does not resolve.
CREATE FUNCTION resolved(expression text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    types regtype[];
    plan jsonb;
BEGIN
    EXECUTE format('PREPARE tried AS SELECT %s FROM operands', expression);
    SELECT parameter_types INTO types FROM pg_prepared_statements WHERE name = 'tried';
    EXECUTE 'EXPLAIN (VERBOSE, FORMAT JSON) EXECUTE tried'
        || (ARRAY['', '(NULL)', '(NULL, NULL)'])[cardinality(types) + 1] INTO plan;
    DEALLOCATE tried;
    RETURN types::text || (plan #>> '{0,Plan,Output}');
EXCEPTION WHEN syntax_error_or_access_rule_violation OR data_exception THEN
    RETURN NULL;
END $$;

CREATE TABLE with_ulid AS SELECT expression, resolved(expression) FROM expressions;
DROP EXTENSION ulid_typeid, ulid;
CREATE TABLE without_ulid AS SELECT expression, resolved(expression) FROM expressions;

SELECT count(*) > 1000 AS many_resolved FROM without_ulid WHERE resolved IS NOT NULL;

-- The one exception: on 18, uuidv7('...') is read as a cast to our type.
SELECT coalesce(array_agg(expression), '{}') = CASE
           WHEN current_setting('server_version_num')::int >= 180000 THEN ARRAY['uuidv7(''-1 day'')']
           ELSE '{}' END
FROM without_ulid before JOIN with_ulid after USING (expression)
WHERE before.resolved IS NOT NULL AND before.resolved IS DISTINCT FROM after.resolved;
ROLLBACK;
