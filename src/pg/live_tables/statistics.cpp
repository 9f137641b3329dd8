// Statistics. The first partition keeps its own objects under other names, with what they hold.
#include "pg/live_tables/carried.hpp"

namespace ulid {

const Carried kStatistics{
    R"sql(
    SELECT format('You may not create statistics object %I again. Make the call as a member of its owner, '
                  'with CREATE on its schema.', stxname)
    FROM pg_statistic_ext
    WHERE stxrelid = $1 AND NOT (pg_has_role(stxowner, 'USAGE') AND has_schema_privilege(stxnamespace, 'CREATE'))
    )sql",
    nullptr,
    R"sql(
    SELECT stage, statement FROM pg_statistic_ext, format('%s.%I', stxnamespace::regnamespace, stxname) AS name, LATERAL (VALUES
        (1, 'release', true, format('ALTER STATISTICS %s RENAME TO %I', name, 'first_' || oid || '_' || left(stxname, 10))),
        (2, 'finish', true, pg_get_statisticsobjdef(oid)),
        (3, 'finish', true, format('ALTER STATISTICS %s OWNER TO %s', name, stxowner::regrole)),
        (4, 'finish', stxstattarget >= 0, format('ALTER STATISTICS %s SET STATISTICS %s', name, stxstattarget)),
        (5, 'finish', true, format('COMMENT ON STATISTICS %s IS %L', name, obj_description(oid, 'pg_statistic_ext')))
    ) AS steps (step, stage, applies, statement)
    WHERE stxrelid = $1 AND applies ORDER BY step
    )sql"};

// Joins are estimated from the parent's, and autovacuum never analyzes a parent. So far it has just
// the rows of its first partition.
void copy_column_statistics(Oid first, Oid parent) {
    Relation catalog = table_open(StatisticRelationId, RowExclusiveLock);
    const auto copy = [&](HeapTuple row, TupleDesc /*columns*/) {
        if (fields_of<FormData_pg_statistic>(row).stainherit) return;
        HeapTuple made = heap_copytuple(row);
        auto* fields = static_cast<FormData_pg_statistic*>(static_cast<void*>(GETSTRUCT(made)));
        fields->starelid = parent;
        fields->staattnum = column_in(parent, first, fields->staattnum);
        fields->stainherit = true;
        CatalogTupleInsert(catalog, made);
    };
    for_each_row(StatisticRelationId, StatisticRelidAttnumInhIndexId,
                 {{Anum_pg_statistic_starelid, first}}, copy);
    table_close(catalog, RowExclusiveLock);
    CommandCounterIncrement();
}

}  // namespace ulid
