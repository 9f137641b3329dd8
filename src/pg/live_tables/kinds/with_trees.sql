-- Each definition that has expressions and names the table. Some are copied as they are stored, and the others
-- are printed and read back. The text of a stored tree shows the OIDs in it.
WITH trees AS (
    SELECT classid, objid, pg_describe_object(classid, objid, 0) AS name, found.*
    FROM (SELECT DISTINCT classid, objid FROM pg_depend WHERE (refclassid, refobjid) = ('pg_class'::regclass, $1)) AS linked, LATERAL (
        SELECT false, concat(polqual, polwithcheck), concat_ws(' ', pg_get_expr(polqual, polrelid), pg_get_expr(polwithcheck, polrelid))
        FROM pg_policy WHERE tableoid = classid AND oid = objid
        UNION ALL
        SELECT false, concat(ev_qual, ev_action), pg_get_ruledef(oid) FROM pg_rewrite WHERE tableoid = classid AND oid = objid
        UNION ALL
        SELECT false, concat(prosqlbody, proargdefaults), pg_get_function_sqlbody(oid) FROM pg_proc WHERE tableoid = classid AND oid = objid
        UNION ALL
        SELECT false, concat(tgqual, ':funcid ', tgfoid), '' FROM pg_trigger WHERE tableoid = classid AND oid = objid AND NOT tgisinternal
        UNION ALL
        SELECT false, concat(stxexprs), '' FROM pg_statistic_ext WHERE tableoid = classid AND oid = objid
        UNION ALL
        SELECT false, to_jsonb(r) ->> 'prqual', '' FROM pg_publication_rel r WHERE tableoid = classid AND oid = objid
        UNION ALL
        SELECT convalidated, concat(conbin), pg_get_expr(conbin, conrelid) FROM pg_constraint WHERE tableoid = classid AND oid = objid AND contype = 'c'
        UNION ALL
        SELECT true, concat(adbin), pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE tableoid = classid AND oid = objid AND adrelid = $1
        UNION ALL
        SELECT true, concat(indexprs, indpred), pg_get_indexdef(indexrelid) FROM pg_index WHERE classid = 'pg_class'::regclass AND indexrelid = objid
    ) AS found (is_copied, tree, printed))
