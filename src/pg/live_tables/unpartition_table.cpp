// id_unpartition_table(). One partition takes its parent's name, and the rest are dropped.
#include "pg/keys/row_search.hpp"
#include "pg/live_tables/handover.hpp"
#include "pg/server/citus.hpp"

namespace ulid {
namespace {

std::int64_t bytes_in_table(Oid table) {
    return DatumGetInt64(DirectFunctionCall1(pg_table_size, ObjectIdGetDatum(table)));
}

// The largest partition that has rows, or else the largest. Raises one error for all that is in the
// way.
Oid choose_heir(Oid parent, bool may_move_rows) {
    List* leaves = leaves_of(parent);
    if (class_of(parent).relkind != RELKIND_PARTITIONED_TABLE || leaves == NIL ||
        is_distributed(parent)) {
        ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
                errmsg("\"%s\" has no partitions on this server", display_name(parent)));
    }
    const auto largest_of = [](const List* tables) {
        Oid largest = linitial_oid(tables);
        for (const Oid table : each_oid(tables))
            largest = bytes_in_table(table) > bytes_in_table(largest) ? table : largest;
        return largest;
    };
    Oid heir = largest_of(leaves);
    List* occupied = NIL;
    for (const Oid leaf : each_oid(leaves)) {
        if (leaf != heir && any_row(leaf)) occupied = lappend_oid(occupied, leaf);
    }
    if (occupied != NIL && !any_row(heir)) heir = largest_of(occupied);
    std::int64_t bytes = 0;
    for (const Oid leaf : each_oid(list_delete_oid(occupied, heir))) bytes += bytes_in_table(leaf);

    List* obstacles = obstacles_to({parent, InvalidAttrNumber, heir});
    if (bytes > 0 && !may_move_rows) {
        const char* size =
            TextDatumGetCString(DirectFunctionCall1(pg_size_pretty, Int64GetDatum(bytes)));
        obstacles = lappend(
            obstacles, psprintf("Other partitions than %s have rows, in %s. Moving those blocks "
                                "the table meanwhile. To do so, pass move_rows => true.",
                                qualified_name(heir), size));
    }
    refuse("unpartition", parent, obstacles);
    return heir;
}

// No statement could do this while the heir is still a partition. It fires no trigger and checks no
// constraint, since the rows stay the same table's. For that reason, logical decoding skips them
// too.
void copy_rows(Oid partition, Oid heir) {
    Relation target = table_open(heir, NoLock);
    EState* executor = CreateExecutorState();
    auto* with_indexes = makeNode(ResultRelInfo);
    InitResultRelInfo(with_indexes, target, 0, nullptr, 0);
    ExecOpenIndices(with_indexes, false);
    TupleTableSlot* copy = MakeSingleTupleTableSlot(RelationGetDescr(target), &TTSOpsVirtual);
    AttrMap* columns = columns_in(partition, heir);
    const auto insert = [&](TupleTableSlot* row) {
        MemoryContext caller = MemoryContextSwitchTo(GetPerTupleMemoryContext(executor));
        table_tuple_insert(target, execute_attr_map_slot(columns, row, copy),
                           GetCurrentCommandId(true), TABLE_INSERT_NO_LOGICAL, nullptr);
        insert_into_indexes(with_indexes, copy, executor);
        MemoryContextSwitchTo(caller);
        ResetPerTupleExprContext(executor);
        return false;
    };
    as_owner(heir, [&] { any_row(partition, insert); });
    ExecDropSingleTupleTableSlot(copy);
    ExecCloseIndices(with_indexes);
    FreeExecutorState(executor);
    table_close(target, NoLock);
}

void unpartition(Oid parent, Oid heir) {
    Handover handover{{parent, InvalidAttrNumber, heir}};
    const List* others = list_delete_oid(leaves_of(parent), heir);
    for (const Oid other : each_oid(others)) copy_rows(other, heir);
    CommandCounterIncrement();
    handover.release("old");
    const Oid schema = handover.was.relnamespace;
    if (class_of(heir).relnamespace != schema)
        alter_table(heir, psprintf("SET SCHEMA %s", quote_identifier(get_namespace_name(schema))));
    rename_table(heir, NameStr(handover.was.relname));
    detach_partition(parent, heir);
    handover.prepare(heir);
    handover.finish(heir);
    handover.check(heir);
    if (!equal(leaves_of(parent), others)) changed_meanwhile(heir);
    run(psprintf("DROP TABLE %s", qualified_name(parent)));
}

}  // namespace

// A first look refuses what it can without holding anyone up.
SQL_FUNCTION(id_unpartition_table) {
    if (PG_ARGISNULL(0) || PG_ARGISNULL(1)) {
        ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
                errmsg("\"source\" and \"move_rows\" must not be null"));
    }
    const Oid parent = PG_GETARG_OID(0);
    check_caller(parent);
    LockRetrier locks{parent};
    locks.read([&](LockTry& attempt) {
        for (const Oid table : each_oid(tree_of(parent))) attempt.lock_to_read(table);
        choose_heir(parent, PG_GETARG_BOOL(1));
    });
    locks.change([&](LockTry& attempt) { request_handover_locks(attempt, parent); },
                 [&] { unpartition(parent, choose_heir(parent, PG_GETARG_BOOL(1))); });
    PG_RETURN_VOID();
}

}  // namespace ulid
