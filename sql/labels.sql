-- Rules that every object of the extension follows. Each query lists the exceptions.
\pset tuples_only on
\pset format unaligned
CREATE TEMP VIEW functions AS SELECT * FROM pg_proc JOIN members USING (oid) WHERE catalog = 'pg_proc'::regclass;
CREATE TEMP VIEW operators AS SELECT * FROM pg_operator JOIN members USING (oid) WHERE catalog = 'pg_operator'::regclass;
SELECT (SELECT count(*) FROM functions) AS functions, (SELECT count(*) FROM operators) AS operators;

-- It has a comment.
SELECT pg_describe_object(catalog, oid, 0) FROM members WHERE obj_description(oid, catalog::name) IS NULL;

-- A function is immutable (the stand-ins for COPY are stable in name only: see copy.sql),
SELECT string_agg(DISTINCT proname, ' '), provolatile FROM functions WHERE provolatile <> 'i' GROUP BY 2 ORDER BY 2;

-- strict,
SELECT DISTINCT proname FROM functions WHERE NOT proisstrict AND prokind = 'f' ORDER BY 1;

-- parallel safe,
SELECT proname, proparallel FROM functions WHERE proparallel <> 's' ORDER BY 1;

-- run with the caller's rights, and bound at creation, a symbol with our prefix, or given a search path.
-- id_expire commits, and so sets its path in each transaction.
SELECT proname FROM functions
WHERE prosecdef OR prokind <> 'a' AND prosqlbody IS NULL AND prosrc !~ '^ulidext_' AND proconfig[1] IS DISTINCT FROM 'search_path=pg_catalog, pg_temp';

-- An operator is in pg_catalog, is leakproof, and has estimators that fit it.
SELECT o.oid::regoperator FROM operators o JOIN pg_proc p ON p.oid = oprcode
LEFT JOIN (VALUES ('=', 'eq'), ('<>', 'neq'), ('<', 'scalarlt'), ('<=', 'scalarle'), ('>', 'scalargt'),
                  ('>=', 'scalarge')) AS fits (name, estimator) ON name = btrim(oprname, '~#')
WHERE (oprnamespace, proleakproof, oprrest::text, oprjoin::text, oprcanhash, oprcanmerge) IS DISTINCT FROM
      ('pg_catalog'::regnamespace, true,
       CASE WHEN oprleft = oprright AND oprname !~ '#' AND name NOT IN ('=', '<>') THEN 'id_range_selectivity' ELSE estimator || 'sel' END,
       estimator || 'joinsel', name = '=', name = '=');

-- Its commutator and negator are the right ones, and point back at it.
SELECT o.oid::regoperator FROM operators o
LEFT JOIN operators c ON c.oid = o.oprcom LEFT JOIN operators n ON n.oid = o.oprnegate
WHERE (c.oprcom, n.oprnegate, c.oprname::text, btrim(n.oprname, '~#')) IS DISTINCT FROM
      (o.oid, o.oid, replace(translate(o.oprname, '<>', '><'), '><', '<>'),
       '{"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}'::jsonb ->> btrim(o.oprname, '~#'));

-- No relation lies in the user's schema.
SELECT oid::regclass FROM members WHERE catalog = 'pg_class'::regclass ORDER BY oid::regclass::text;

-- PostgreSQL's own operator families hold nothing of ours.
SELECT amopopr::regoperator FROM pg_amop JOIN operators ON operators.oid = amopopr
WHERE amopfamily NOT IN (SELECT oid FROM members WHERE catalog = 'pg_opfamily'::regclass);
