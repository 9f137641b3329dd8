#include "pg/partitions/ddl.hpp"

#include "pg/server/catalogs.hpp"
#include "pg/server/lists.hpp"

namespace ulid {
namespace {

bool exists(Oid table) { return SearchSysCacheExists1(RELOID, ObjectIdGetDatum(table)); }

const char* qualified_name(Oid table) {
    if (!exists(table)) no_such_table(table);
    return quote_qualified_identifier(get_namespace_name(get_rel_namespace(table)),
                                      get_rel_name(table));
}

void run(const char* statement) {
    CHECK_FOR_INTERRUPTS();
    if (SPI_connect() != SPI_OK_CONNECT || SPI_execute(statement, false, 0) != SPI_OK_UTILITY) {
        elog(ERROR, "could not run \"%s\"", statement);
    }
    SPI_finish();
}

// A table's name must be free as a type's name too.
bool is_taken(const char* name, Oid schema) {
    return OidIsValid(get_relname_relid(name, schema)) ||
           SearchSysCacheExists2(TYPENAMENSP, CStringGetDatum(name), ObjectIdGetDatum(schema));
}

// makeObjectName() shortens the parent's name, between characters, to make room for the label.
const char* free_name(Oid parent, Oid schema, const char* label) {
    const char* parent_name = get_rel_name(parent);
    const char* name = makeObjectName(parent_name, nullptr, label);
    for (int attempt = 2; is_taken(name, schema); ++attempt) {
        CHECK_FOR_INTERRUPTS();
        name = makeObjectName(parent_name, nullptr, psprintf("%s_%d", label, attempt));
    }
    return name;
}

// Runs a CREATE TABLE, and returns the new table's OID, which SPI does not report.
//
// Looking the name up afterwards is not enough. By then ddl_command_end has fired, and its trigger
// may have moved the table, or given its name to another table, which we would then attach.
// DefineRelation() returns the OID, but would hide the statement from event triggers and from
// extensions such as Citus. The server calls object_access_hook before that trigger.
Oid run_creation(const char* statement, Oid schema, const char* name) {
    struct Watch {
        Oid schema;
        const char* name;
        Oid found;
    };
    static Watch* watch = nullptr;
    static object_access_hook_type next_hook = nullptr;
    const object_access_hook_type hook = [](ObjectAccessType access, Oid catalog, Oid object,
                                            int part, void* argument) {
        if (next_hook != nullptr) next_hook(access, catalog, object, part, argument);
        if (watch == nullptr || OidIsValid(watch->found) || access != OAT_POST_CREATE ||
            catalog != RelationRelationId || part != 0) {
            return;
        }
        Relation made = RelationIdGetRelation(object);
        if (made == nullptr) return;
        if (RelationGetNamespace(made) == watch->schema &&
            std::strcmp(RelationGetRelationName(made), watch->name) == 0) {
            watch->found = object;
        }
        RelationClose(made);
    };
    static bool installed = false;
    if (!std::exchange(installed, true)) next_hook = std::exchange(object_access_hook, hook);

    Watch* const mine = boxed(Watch{schema, name, InvalidOid});
    Watch* const outer = std::exchange(watch, mine);
    PG_TRY();
    { run(statement); }
    PG_FINALLY();
    {
        watch = outer;
        // The hook stays if a library that was loaded meanwhile has chained to it.
        if (outer == nullptr && object_access_hook == hook) {
            object_access_hook = next_hook;
            installed = false;
        }
    }
    PG_END_TRY();
    return OidIsValid(mine->found) ? mine->found : get_relname_relid(name, schema);
}

FormData_pg_class class_of(Oid table) {
    HeapTuple row = SearchSysCache1(RELOID, ObjectIdGetDatum(table));
    if (row == nullptr) no_such_table(table);
    const auto fields = fields_of<FormData_pg_class>(row);
    ReleaseSysCache(row);
    return fields;
}

// With the attaching, this gives what PARTITION OF would, which needs ACCESS EXCLUSIVE.
Oid create_apart(Oid parent, const char* label) {
    const FormData_pg_class like = class_of(parent);
    const char* name = free_name(parent, like.relnamespace, label);
    const char* method = OidIsValid(like.relam)
                             ? psprintf(" USING %s", quote_identifier(get_am_name(like.relam)))
                             : "";
    const char* space =
        OidIsValid(like.reltablespace)
            ? psprintf(" TABLESPACE %s", quote_identifier(get_tablespace_name(like.reltablespace)))
            : "";
    return run_creation(
        psprintf("CREATE TABLE %s (LIKE %s INCLUDING DEFAULTS INCLUDING GENERATED INCLUDING "
                 "CONSTRAINTS INCLUDING STORAGE INCLUDING COMPRESSION)%s%s",
                 quote_qualified_identifier(get_namespace_name(like.relnamespace), name),
                 qualified_name(parent), method, space),
        like.relnamespace, name);
}

// The rows are not moved for the caller: deleting them would fire triggers and cascade.
void attach(Oid parent, Oid partition, const NewPartition& range) {
    const char* statement =
        psprintf("ALTER TABLE %s ATTACH PARTITION %s FOR VALUES FROM (%s) TO (%s)",
                 qualified_name(parent), qualified_name(partition), range.from, range.to);
    MemoryContext memory = CurrentMemoryContext;
    PG_TRY();
    { run(statement); }
    PG_CATCH();
    {
        MemoryContextSwitchTo(memory);
        ErrorData* error = CopyErrorData();
        FlushErrorState();
        // A domain's or a table's own check would be named.
        if (error->sqlerrcode == ERRCODE_CHECK_VIOLATION && error->table_name != nullptr &&
            error->constraint_name == nullptr) {
            error->hint = pstrdup(
                "The default partition has rows in the new range. In one transaction, detach it, "
                "create the partitions, move the rows, and attach it again.");
        }
        ReThrowError(error);
    }
    PG_END_TRY();
}

// The partition's index that belongs to the parent's replica identity, if there is one.
Oid identity_index(Oid partition) {
    Relation table = table_open(partition, NoLock);
    const List* indexes = RelationGetIndexList(table);
    table_close(table, NoLock);
    for (const Oid index : each_oid(indexes)) {
        if (get_rel_relispartition(index) &&
            get_index_isreplident(get_partition_parent(index, false))) {
            return index;
        }
    }
    return InvalidOid;
}

// Without it, a published table that has no primary key refuses updates in the new partition.
void copy_replica_identity(Oid parent, Oid partition) {
    const char identity = class_of(parent).relreplident;
    if (identity == REPLICA_IDENTITY_DEFAULT || !exists(partition)) return;
    const char* clause = identity == REPLICA_IDENTITY_FULL ? "FULL" : "NOTHING";
    if (identity == REPLICA_IDENTITY_INDEX) {
        const Oid index = identity_index(partition);
        if (!OidIsValid(index)) return;
        clause = psprintf("USING INDEX %s", quote_identifier(get_rel_name(index)));
    }
    run(psprintf("ALTER TABLE %s REPLICA IDENTITY %s", qualified_name(partition), clause));
}

// The table's bounds, or an empty text if it is no partition of this parent.
const char* bounds_under(Oid parent, Oid table) {
    if (!get_rel_relispartition(table) || get_partition_parent(table, true) != parent) return "";
    HeapTuple row = SearchSysCache1(RELOID, ObjectIdGetDatum(table));
    if (row == nullptr) return "";
    bool null = false;
    const Datum bounds = SysCacheGetAttr(RELOID, row, Anum_pg_class_relpartbound, &null);
    const char* tree = null ? "" : TextDatumGetCString(bounds);
    ReleaseSysCache(row);
    return tree;
}

void remove(Oid parent, Oid partition, Removal removal) {
    if (removal != Removal::kDrop) {
        run(psprintf("ALTER TABLE %s DETACH PARTITION %s", qualified_name(parent),
                     qualified_name(partition)));
        if (removal == Removal::kDetach || !exists(partition) ||
            get_rel_relispartition(partition)) {
            return;
        }
    }
    const bool foreign = get_rel_relkind(partition) == RELKIND_FOREIGN_TABLE;
    run(psprintf("DROP %s %s", foreign ? "FOREIGN TABLE" : "TABLE", qualified_name(partition)));
}

List* with_name(List* names, Oid table) { return lappend(names, pstrdup(display_name(table))); }

List* names_of_remaining(const List* tables) {
    List* names = NIL;
    for (const Oid table : each_oid(tables)) {
        if (exists(table)) names = with_name(names, table);
    }
    return names;
}

}  // namespace

List* create_partitions(Oid parent, const List* missing) {
    List* made = NIL;
    for (const NewPartition* range : each<NewPartition>(missing)) {
        const Oid partition = create_apart(parent, range->label);
        attach(parent, partition, *range);
        copy_replica_identity(parent, partition);
        made = lappend_oid(made, partition);
    }
    return names_of_remaining(made);
}

// The parent's list of partitions is not read again: that would take quadratic time.
List* remove_partitions(Oid parent, const List* partitions, Removal removal) {
    List* bounds = NIL;
    for (const Oid partition : each_oid(partitions)) {
        bounds = lappend(bounds, pstrdup(bounds_under(parent, partition)));
    }
    List* removed = NIL;
    List* names = NIL;
    for (int i = 0; i < list_length(partitions); ++i) {
        const Oid partition = list_nth_oid(partitions, i);
        const auto* surveyed = static_cast<const char*>(list_nth(bounds, i));
        if (std::strcmp(bounds_under(parent, partition), surveyed) != 0) continue;
        removed = lappend_oid(removed, partition);
        names = with_name(names, partition);
        remove(parent, partition, removal);
    }
    return removal == Removal::kDetach ? names_of_remaining(removed) : names;
}

}  // namespace ulid
