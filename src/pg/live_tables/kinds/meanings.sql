-- A definition that is made again must mean the same. It is printed and read back under one search path, so the
-- server qualifies each name that needs it. But IS DISTINCT FROM, NULLIF, CASE and USING cannot name the schema of
-- their =, so that must be on the path, and no other = may fit better.

-- [Schemas]
@include live_tables/kinds/with_trees.sql
SELECT DISTINCT oprnamespace::regnamespace FROM trees JOIN pg_depend USING (classid, objid) JOIN pg_operator o ON o.oid = refobjid
WHERE refclassid = o.tableoid AND oprname = '=';

-- [Meanings]
@include live_tables/kinds/with_trees.sql
SELECT name, concat(
    ARRAY(SELECT found[1] FROM regexp_matches(tree, ':opnos? (\d+|\(o[ \d]+\))', 'g') AS found ORDER BY 1),
    ARRAY(SELECT DISTINCT found[1] FROM regexp_matches(tree, ':(?:funcid|aggfnoid|winfnoid) (\d+)', 'g') AS found ORDER BY 1))
FROM trees;

-- [Obstacles]
@include live_tables/kinds/with_trees.sql
, own AS (
    SELECT reltype, format('(from|join|update|table|using|into|truncate|,)[\s(]+only[\s(]+("?%s"?\s*\.\s*)?"?%s"?(?![\w$.])',
                           VARIADIC ARRAY(SELECT regexp_replace(replace(word, '"', '""'), '\W', '\\\&', 'g') FROM unnest(ARRAY[nspname, relname]) AS word)) AS only_it
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = $1)
-- On the way back, ONLY would come to find the rows that it now leaves out.
SELECT format('The %s reads the table with ONLY, which finds no rows in a partitioned one. Take that word out.', name)
FROM own, (SELECT name, printed FROM trees
           UNION ALL
           SELECT pg_describe_object(tableoid, oid, 0), regexp_replace(prosrc, '--[^\n]*', '', 'g')
           FROM pg_proc WHERE prosrc ILIKE '%only%' AND pronamespace <> 'pg_catalog'::regnamespace) AS texts
WHERE printed ~* only_it
UNION ALL
SELECT format('The %s names the table itself or its row type, and cannot be carried over. Drop it, and create it again afterwards.', name)
FROM own, trees WHERE is_copied AND (strpos(printed, quote_literal($1::text) || '::regclass') > 0 OR tree ~ (':\w*type\w* ' || reltype || ' '))
UNION ALL
SELECT DISTINCT format('The %s uses schema %s, and you may not. Ask for USAGE on it.', trees.name, used.schema)
FROM trees JOIN pg_depend USING (classid, objid), pg_identify_object(refclassid, refobjid, 0) AS used
WHERE NOT is_copied AND used.schema !~ '^pg_temp' AND NOT has_schema_privilege(to_regnamespace(used.schema), 'USAGE')
UNION ALL
SELECT format('The %s could come to use operator %s, in IS DISTINCT FROM, NULLIF, CASE or USING. Write it with another form.', name, o.oid::regoperator)
FROM trees JOIN pg_operator o ON tree ~ (':vartype ' || oprleft || ' ') AND tree !~ (':opno ' || o.oid || ' ')
WHERE NOT is_copied AND tree ~ 'DISTINCTEXPR|NULLIFEXPR|CASETESTEXPR|:usingClause \(' AND oprname = '=' AND oprnamespace <> 'pg_catalog'::regnamespace
  AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid, deptype) = (o.tableoid, o.oid, 'e'))
  AND NOT EXISTS (SELECT FROM pg_operator WHERE (oprname, oprleft, oprright, oprnamespace) = ('=', o.oprleft, o.oprright, 'pg_catalog'::regnamespace))
UNION ALL
-- Reading such a constant runs the checks of the domains in it, with the caller's rights.
SELECT DISTINCT format('The %s has a constant of type %s, whose owner''s code would run with your rights. Make the call as %s.', name, t.oid::regtype, t.typowner::regrole)
FROM trees, regexp_matches(tree, ':consttype (\d+) [^}]*:constisnull false', 'g') AS found JOIN pg_type t ON t.oid = found[1]::oid
WHERE NOT is_copied AND t.oid >= 16384 AND NOT pg_has_role(t.typowner, current_user, 'USAGE')
  AND (SELECT typtype FROM pg_type WHERE oid = coalesce(nullif(t.typelem, 0), t.oid)) IN ('c', 'd', 'r', 'm');
