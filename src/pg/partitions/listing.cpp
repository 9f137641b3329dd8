// id_partitions(): the partitions with their times and sizes.
#include "pg/keys/ranges.hpp"
#include "pg/server/result_rows.hpp"

namespace ulid {
namespace {

// The planner's estimate, which follows a table that has grown since ANALYZE. The planner takes a
// new table for ten pages at least, so its rows for a page are applied to the real pages.
double estimated_rows(Relation table) {
    const char kind = table->rd_rel->relkind;
    if (kind == RELKIND_FOREIGN_TABLE) return std::max(table->rd_rel->reltuples, 0.0F);
    // On a standby, an unlogged table has no file.
    if (kind != RELKIND_RELATION || (RecoveryInProgress() && !RelationIsPermanent(table))) return 0;
    BlockNumber pages = 0;
    double rows = 0;
    double all_visible = 0;
    estimate_rel_size(table, nullptr, &pages, &rows, &all_visible);
    return pages > 0 ? rows / pages * RelationGetNumberOfBlocks(table) : 0;
}

struct Size {
    double rows = 0;
    std::int64_t bytes = 0;
};

// With its own partitions, and all their indexes and TOAST tables.
Size size_of(Oid partition) {
    Size size;
    for (const Oid member : each_oid(tree_of(partition))) {
        Relation table = try_relation_open(member, AccessShareLock);
        if (table == nullptr) continue;
        size.rows += estimated_rows(table);
        size.bytes +=
            DatumGetInt64(DirectFunctionCall1(pg_total_relation_size, ObjectIdGetDatum(member)));
        relation_close(table, AccessShareLock);
    }
    return size;
}

}  // namespace

// It needs no privilege, since the catalogs show the same. No lock is kept, so that maintenance can
// follow in the same transaction.
SQL_FUNCTION(id_partitions) {
    ResultRows rows{fcinfo};
    if (PG_ARGISNULL(0)) PG_RETURN_VOID();
    const Oid parent = PG_GETARG_OID(0);
    const auto add = [&](Oid partition, ResultRows::Field since, ResultRows::Field until) {
        const Size size = size_of(partition);
        rows.add(ObjectIdGetDatum(partition), since, until, BoolGetDatum(!since),
                 Int64GetDatum(std::llround(size.rows)), Int64GetDatum(size.bytes));
    };

    LockRelationOid(parent, AccessShareLock);
    const List* partitions =
        existing_partitions({parent, key_arg(KeyRequest::Kind::kAny, fcinfo, 1)});
    for (const ExistingPartition* partition : each<ExistingPartition>(partitions)) {
        add(partition->table, TimestampTzGetDatum(partition->since),
            TimestampTzGetDatum(partition->until));
    }
    const Oid default_partition = get_default_partition_oid(parent);
    if (OidIsValid(default_partition)) add(default_partition, std::nullopt, std::nullopt);
    UnlockRelationOid(parent, AccessShareLock);
    PG_RETURN_VOID();
}

}  // namespace ulid
