-- Each dependent that is no part of the table, with the relation that it stands on.
WITH links AS (
    SELECT classid, objid, objsubid, bool_or(refclassid = 'pg_type'::regclass) AS has_row_type
    FROM (SELECT 'pg_class'::regclass, $1::oid UNION ALL
          SELECT 'pg_type', unnest(ARRAY[t.oid, typarray]) FROM pg_class c JOIN pg_type t ON t.oid = reltype WHERE c.oid = $1
    ) AS own (refclassid, refobjid) JOIN pg_depend USING (refclassid, refobjid)
    WHERE deptype = 'n' GROUP BY 1, 2, 3),
placed AS (
    SELECT *, classid::regclass::text AS catalog, CASE classid::regclass::text
        WHEN 'pg_class' THEN coalesce((SELECT indrelid FROM pg_index WHERE indexrelid = objid), objid)
        WHEN 'pg_attrdef' THEN (SELECT adrelid FROM pg_attrdef WHERE oid = objid)
        WHEN 'pg_constraint' THEN (SELECT CASE contype WHEN 'f' THEN $1::oid ELSE conrelid END FROM pg_constraint WHERE oid = objid)
        WHEN 'pg_trigger' THEN (SELECT tgrelid FROM pg_trigger WHERE oid = objid)
        WHEN 'pg_policy' THEN (SELECT polrelid FROM pg_policy WHERE oid = objid)
        WHEN 'pg_rewrite' THEN (SELECT ev_class FROM pg_rewrite WHERE oid = objid)
        WHEN 'pg_publication_rel' THEN $1::oid END AS relation
    FROM links),
dependents AS (
    SELECT placed.*, relkind, reloptions, coalesce(relowner, proowner) AS owner, coalesce(relnamespace, pronamespace) AS schema,
           catalog IN ('pg_policy', 'pg_rewrite') AND relkind <> 'm' OR prosqlbody IS NOT NULL AND NOT has_row_type AS is_known
    FROM placed LEFT JOIN pg_class c ON c.oid = relation LEFT JOIN pg_proc p ON catalog = 'pg_proc' AND p.oid = objid
    WHERE relation IS DISTINCT FROM $1)
