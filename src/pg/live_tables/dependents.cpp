// What names the table from outside: views, rules, functions with SQL bodies and policies. Each is
// bound to the old table's OID, and is replaced by its own definition. Whatever else depends on the
// table or its row type is refused here, unless another file knows it.
#include "pg/live_tables/carried.hpp"

namespace ulid {

// Each dependent that is no part of the table, with the relation that it stands on.
constexpr const char* kWithDependents = R"sql(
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
    )sql";

const Carried kDependents{R"sql(
    SELECT format(obstacle, CASE WHEN catalog = 'pg_rewrite' AND relkind IN ('v', 'm') THEN pg_describe_object('pg_class'::regclass, relation, 0)
                                 ELSE pg_describe_object(classid, objid, objsubid) END)
    FROM dependents, LATERAL (VALUES
        (is_known IS NOT TRUE, 'The %s would stay with the first partition. Drop it, and create it again afterwards.'),
        (is_known AND NOT (pg_has_role(owner, 'USAGE') AND (relkind IN ('r', 'p') OR has_schema_privilege(schema, 'CREATE'))),
         'You may not replace %s. Make the call as a member of its owner, with CREATE on its schema.')
    ) AS tests (applies, obstacle) WHERE applies
    UNION ALL
    SELECT format('Rule %I would stay with the first partition. Drop it, and create it again afterwards.', rulename)
    FROM pg_rewrite WHERE ev_class = $1
    UNION ALL
    SELECT format('Trigger %I on %s names the table in FROM. Create it again without that.', tgname, tgrelid::regclass)
    FROM pg_trigger WHERE tgconstrrelid = $1 AND tgrelid <> $1 AND NOT tgisinternal
    )sql",
                          "SELECT relation FROM dependents WHERE relation IS NOT NULL",
                          R"sql(
    SELECT 'finish', CASE
        WHEN catalog = 'pg_proc' THEN pg_get_functiondef(objid)
        WHEN catalog = 'pg_policy' THEN (
            SELECT format('ALTER POLICY %I ON %s', polname, polrelid::regclass)
                   || coalesce(' USING (' || pg_get_expr(polqual, polrelid) || ')', '')
                   || coalesce(' WITH CHECK (' || pg_get_expr(polwithcheck, polrelid) || ')', '')
            FROM pg_policy WHERE oid = objid)
        WHEN (SELECT ev_type FROM pg_rewrite WHERE oid = objid) <> '1' THEN overlay(pg_get_ruledef(objid) PLACING 'CREATE OR REPLACE' FROM 1 FOR 6)
        ELSE format('CREATE OR REPLACE VIEW %s %s AS %s', relation::regclass,
                    (SELECT 'WITH (' || string_agg(format('%I = %L', option_name, option_value), ', ') || ')' FROM pg_options_to_table(reloptions)),
                    pg_get_viewdef(relation)) END
    FROM dependents
    )sql",
                          kWithDependents};

// A trigger may have made one meanwhile. And the parent's defaults, checks and indexes are copies,
// which still name the old table if they had it as a regclass or a type.
void check_nothing_is_left(Oid old) {
    const List* left = query_catalogs(
        psprintf("%s SELECT pg_describe_object(classid, objid, objsubid) FROM dependents",
                 kWithDependents),
        {old});
    if (left == NIL) return;
    ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
            errmsg("%s would stay with the first partition", (*item_at<Row>(left, 0))[0]),
            errhint("Drop it, and create it again afterwards."));
}

}  // namespace ulid
