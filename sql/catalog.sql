-- The whole SQL surface. A released line never changes or goes; a new one needs a new version.
\pset tuples_only on
\pset format unaligned

SELECT format('%s(%s) -> %s [%s] %s', proname, pg_get_function_arguments(oid), pg_get_function_result(oid),
              concat_ws(' ', provolatile, proparallel, CASE WHEN proisstrict THEN 'strict' END,
                        CASE WHEN proleakproof THEN 'leakproof' END),
              CASE WHEN prokind = 'a' THEN 'aggregate' WHEN lanname IN ('c', 'internal') THEN prosrc ELSE lanname END)
FROM pg_proc JOIN members USING (oid) JOIN (SELECT oid AS prolang, lanname FROM pg_language) AS languages USING (prolang)
WHERE catalog = 'pg_proc'::regclass ORDER BY 1;

SELECT format('%s %s', oid::regoperator, oprcode)
FROM pg_operator JOIN members USING (oid) WHERE catalog = 'pg_operator'::regclass ORDER BY 1;

SELECT format('%s -> %s [%s %s] %s', castsource::regtype, casttarget::regtype, castcontext, castmethod, castfunc::regproc)
FROM pg_cast JOIN members USING (oid) WHERE catalog = 'pg_cast'::regclass ORDER BY 1;

SELECT format('%s %s for %s%s', amname, opcname, opcintype::regtype, CASE WHEN opcdefault THEN ', default' END)
FROM pg_opclass JOIN members USING (oid) JOIN pg_am ON pg_am.oid = opcmethod
WHERE catalog = 'pg_opclass'::regclass ORDER BY 1;

SELECT format('%s (%s, %s): %s', opfname, lefttype::regtype, righttype::regtype, string_agg(member, ' ' ORDER BY kind, number))
FROM (SELECT amopfamily, amoplefttype, amoprighttype, 1, amopstrategy, amopstrategy || ':' || oprname
      FROM pg_amop JOIN pg_operator ON pg_operator.oid = amopopr
      UNION ALL
      SELECT amprocfamily, amproclefttype, amprocrighttype, 2, amprocnum, amprocnum || ':' || amproc FROM pg_amproc
     ) AS entries (oid, lefttype, righttype, kind, number, member)
JOIN pg_opfamily USING (oid) JOIN members USING (oid) WHERE catalog = 'pg_opfamily'::regclass
GROUP BY opfname, lefttype, righttype ORDER BY 1;

-- All else. Array types are members only from 16 on.
SELECT description FROM members, pg_describe_object(catalog, oid, 0) AS description
WHERE catalog::text IN ('pg_type', 'pg_class', 'pg_namespace') AND description !~ '\[\]$' ORDER BY 1;

LOAD 'ulid';
SELECT name, vartype, context, boot_val, min_val, max_val FROM pg_settings WHERE name ~ '^ulid\.' ORDER BY 1;
