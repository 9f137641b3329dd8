-- Installs the extension, beside others that must not clash with it, and the tests' helpers.
CREATE EXTENSION ulid;
CREATE EXTENSION ulid_typeid;
CREATE EXTENSION amcheck;
CREATE EXTENSION btree_gist;
CREATE EXTENSION pgcrypto;
CREATE EXTENSION pgstattuple;
CREATE EXTENSION "uuid-ossp";

-- How a statement fails, with its SQLSTATE.
CREATE FUNCTION error_of(statement text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    detail text;
    hint text;
BEGIN
    EXECUTE statement;
    RETURN 'no error';
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL, hint = PG_EXCEPTION_HINT;
    RETURN concat_ws(E'\n       ', SQLSTATE || ': ' || SQLERRM, nullif(detail, ''), nullif(hint, ''));
END $$;

CREATE FUNCTION sqlstate_of(statement text) RETURNS text
    RETURN coalesce(substring(error_of(statement) FROM '^(\w{5}):'), 'ok');

-- The valid foreign keys that a row breaks, as a superuser sees them.
CREATE FUNCTION orphans() RETURNS text LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    key record;
    is_broken boolean;
    broken text := 'orphans:';
BEGIN
    FOR key IN SELECT conname, conrelid::regclass, confrelid::regclass, string_agg(format('c.%I', c.attname), ', ') AS referring,
                      string_agg(format('p.%I', p.attname), ', ') AS referenced
               FROM pg_constraint, unnest(conkey, confkey) AS pair (own, other), pg_attribute c, pg_attribute p
               WHERE conparentid = 0 AND convalidated AND (c.attrelid, c.attnum, p.attrelid, p.attnum) = (conrelid, own, confrelid, other)
               GROUP BY 1, 2, 3 LOOP
        EXECUTE format('SELECT EXISTS (SELECT FROM %s c WHERE ROW(%s) IS NOT NULL AND NOT EXISTS (SELECT FROM %s p WHERE (%s) = (%2$s)))',
                       key.conrelid, key.referring, key.confrelid, key.referenced) INTO is_broken;
        IF is_broken THEN broken := broken || ' ' || key.conname; END IF;
    END LOOP;
    RETURN replace(broken || '.', ':.', ': none.');
END $$;

-- Plans differ between versions, so the tests only ask questions about them.
CREATE FUNCTION plan_values(query text, path jsonpath) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plan;
    RETURN ARRAY(SELECT DISTINCT v #>> '{}' FROM jsonb_path_query(plan, path) AS v ORDER BY 1);
END $$;

-- Whether the index is searched with a condition, rather than just read from end to end.
CREATE FUNCTION uses_index(index text, query text) RETURNS boolean
    RETURN index = ANY (plan_values(query, 'strict $.** ? (exists (@."Index Cond"))."Index Name"'));

CREATE FUNCTION tables_read(query text) RETURNS text[]
    RETURN plan_values(query, 'strict $.**."Relation Name"');

CREATE FUNCTION uses_node(node text, query text) RETURNS boolean
    RETURN node = ANY (plan_values(query, 'strict $.**."Node Type"'));

-- Runs the query, and counts the rows that its scans of tables looked at.
CREATE FUNCTION rows_read(query text) RETURNS numeric LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (ANALYZE, FORMAT JSON) ' || query INTO plan;
    RETURN (SELECT round(sum(value::numeric * (scan -> 'Actual Loops')::numeric))
            FROM jsonb_path_query(plan, 'strict $.** ? (exists (@."Relation Name"))') AS scan, jsonb_each(scan)
            WHERE key ~ '^(Actual Rows|Rows Removed)');
END $$;

-- Runs the statement for each type, with %1$s as its name, and gives the first value.
CREATE FUNCTION for_each_type(statement text) RETURNS TABLE (type text, result text)
LANGUAGE plpgsql AS $$
BEGIN
    FOREACH type IN ARRAY '{ulid,uuidv7,objectid}'::text[] LOOP
        IF statement ~ '^\s*(SELECT|WITH)' THEN
            EXECUTE format(statement, type) INTO result;
            RETURN NEXT;
        ELSE
            EXECUTE format(statement, type);
        END IF;
    END LOOP;
END $$;

-- The objects of both extensions.
CREATE VIEW members AS
    SELECT d.classid::regclass AS catalog, d.objid AS oid
    FROM pg_depend d JOIN pg_extension e ON e.oid = d.refobjid
    WHERE d.refclassid = 'pg_extension'::regclass AND d.deptype = 'e' AND e.extname IN ('ulid', 'ulid_typeid');
