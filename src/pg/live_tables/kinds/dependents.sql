-- What names the table from outside: views, rules, functions with SQL bodies and policies. Each is bound to the
-- old table's OID, and is replaced by its own definition. Whatever else depends on the table or its row type is
-- refused here, unless another file knows it.

-- [Obstacles]
@include live_tables/kinds/with_dependents.sql
SELECT format(obstacle, CASE WHEN catalog = 'pg_rewrite' AND relkind IN ('v', 'm') THEN pg_describe_object('pg_class'::regclass, relation, 0)
                             ELSE pg_describe_object(classid, objid, objsubid) END)
FROM dependents, LATERAL (VALUES
    (is_known IS NOT TRUE, 'The %s cannot be carried over. Drop it, and create it again afterwards.'),
    (is_known AND pg_is_other_temp_schema(schema), 'The %s is a temporary one of another connection. Have that drop it, or end.'),
    (is_known AND NOT pg_is_other_temp_schema(schema) AND NOT (pg_has_role(owner, 'USAGE') AND (relkind IN ('r', 'p') OR has_schema_privilege(schema, 'CREATE'))),
     'You may not replace %s. Make the call as a member of its owner, with CREATE on its schema.')
) AS tests (applies, obstacle) WHERE applies
UNION ALL
SELECT format('Rule %I cannot be carried over. Drop it, and create it again afterwards.', rulename)
FROM pg_rewrite WHERE ev_class = $1
UNION ALL
SELECT format('Trigger %I on %s names the table in FROM. Create it again without that.', tgname, tgrelid::regclass)
FROM pg_trigger WHERE tgconstrrelid = $1 AND tgrelid <> $1 AND NOT tgisinternal;

-- [Relations]
@include live_tables/kinds/with_dependents.sql
SELECT relation FROM dependents WHERE relation IS NOT NULL;

-- [Steps]
@include live_tables/kinds/with_dependents.sql
SELECT 'finish', CASE
    WHEN catalog = 'pg_proc' THEN pg_get_functiondef(objid)
    WHEN catalog = 'pg_policy' THEN (
        SELECT format('ALTER POLICY %I ON %s', polname, polrelid::regclass)
               || coalesce(' USING (' || pg_get_expr(polqual, polrelid) || ')', '')
               || coalesce(' WITH CHECK (' || pg_get_expr(polwithcheck, polrelid) || ')', '')
        FROM pg_policy WHERE oid = objid)
    WHEN (SELECT ev_type FROM pg_rewrite WHERE oid = objid) <> '1' THEN overlay(pg_get_ruledef(objid) PLACING 'CREATE OR REPLACE' FROM 1 FOR 6)
    ELSE format('CREATE OR REPLACE VIEW %s.%I %s AS %s', schema::regnamespace, (SELECT relname FROM pg_class WHERE oid = relation),
                (SELECT 'WITH (' || string_agg(format('%I = %L', option_name, option_value), ', ') || ')' FROM pg_options_to_table(reloptions)),
                pg_get_viewdef(relation)) END
FROM dependents;

-- [Leftovers]
@include live_tables/kinds/with_dependents.sql
SELECT pg_describe_object(classid, objid, objsubid) FROM dependents;
