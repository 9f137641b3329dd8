-- Serial columns. Each keeps its very sequence, and so its counter, its privileges and the values that other
-- connections have drawn. identities.cpp does the same for identity columns.

-- [Steps]
SELECT 'prepare', format('ALTER SEQUENCE %s OWNED BY %s.%I', objid::regclass, $1, attname)
FROM pg_depend JOIN pg_sequence ON seqrelid = objid JOIN pg_attribute ON (attrelid, attnum) = (refobjid, refobjsubid)
WHERE (classid, refclassid, refobjid, deptype) = ('pg_class'::regclass, 'pg_class'::regclass, $1, 'a');
