#include "pg/partitions/ddl.hpp"

#include "pg/partitions/statements.hpp"
#include "pg/server/catalogs.hpp"
#include "pg/server/lists.hpp"

namespace ulid {
namespace {

// heap_create_with_catalog() makes a row type of the table's name, so that must be free too.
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

FormData_pg_class class_of(Oid table) {
    const auto row = class_row(table);
    if (!row) no_such_table(table);
    return *row;
}

// With the attaching, this gives what CREATE TABLE ... PARTITION OF would. That statement takes
// ACCESS EXCLUSIVE on the parent, where ATTACH PARTITION takes SHARE UPDATE EXCLUSIVE.
Oid create_unattached(Oid parent, const char* label) {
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

// Otherwise the parent's owner could neither alter the parent nor drop this partition. The tests
// are those of ATExecChangeOwner(): a caller who may not hand the table over keeps it.
void give_to_owner(Oid parent, Oid partition) {
    const Oid owner = class_of(parent).relowner;
    const FormData_pg_class table = class_of(partition);
    const bool may = superuser() || (member_can_set_role(GetUserId(), owner) &&
                                     object_aclcheck(NamespaceRelationId, table.relnamespace, owner,
                                                     ACL_CREATE) == ACLCHECK_OK);
    if (table.relowner == owner || !may) return;
    run(psprintf("ALTER TABLE %s OWNER TO %s", qualified_name(partition),
                 quote_identifier(GetUserNameFromId(owner, false))));
}

// The rows are not moved for the caller: deleting them would fire triggers and cascade.
void attach(Oid parent, Oid partition, const NewPartition& range) {
    const char* statement = psprintf(
        "ALTER TABLE %s ATTACH PARTITION %s FOR VALUES FROM (%s) TO (%s)", qualified_name(parent),
        qualified_name(partition), range.from, range.to != nullptr ? range.to : "MAXVALUE");
    MemoryContext memory = CurrentMemoryContext;
    PG_TRY();
    { run(statement); }
    PG_CATCH();
    {
        MemoryContextSwitchTo(memory);
        ErrorData* error = CopyErrorData();
        FlushErrorState();
        // This is how ATRewriteTable() reports a row of the default partition. The error of a
        // domain's or a table's own check names its constraint.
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

constexpr const char* kVersionCheck = "ulid_expired_version_7";

bool has_version_check(Oid table) {
    return OidIsValid(get_relation_constraint_oid(table, kVersionCheck, true));
}

}  // namespace

bool has_rows_in(Oid parent, const char* column, const NewPartition& range) {
    column = quote_identifier(column);
    return run(psprintf("SELECT FROM %s WHERE %s OPERATOR(pg_catalog.>=) %s%s LIMIT 1",
                        qualified_name(parent), column, range.from,
                        range.to != nullptr
                            ? psprintf(" AND %s OPERATOR(pg_catalog.<) %s", column, range.to)
                            : "")) > 0;
}

void add_version_check(const VersionCheck& check) {
    if (!exists(check.table) || has_version_check(check.table) || !OidIsValid(check.time)) return;
    run(
        psprintf("ALTER TABLE %s ADD CONSTRAINT %s CHECK (%s.uuidv7_time(%s::pg_catalog.uuid) IS "
                 "NOT NULL) NOT VALID",
                 qualified_name(check.table), kVersionCheck,
                 quote_identifier(get_namespace_name(get_func_namespace(check.time))),
                 quote_identifier(check.column)));
}

void validate_version_check(const VersionCheck& check) {
    if (!exists(check.table) || !has_version_check(check.table)) return;
    run(psprintf("ALTER TABLE %s VALIDATE CONSTRAINT %s", qualified_name(check.table),
                 kVersionCheck));
}

List* create_partitions(Oid parent, const List* missing) {
    List* made = NIL;
    for (const NewPartition* range : each<NewPartition>(missing)) {
        const Oid partition = create_unattached(parent, range->label);
        give_to_owner(parent, partition);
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
        const auto* expected = static_cast<const char*>(list_nth(bounds, i));
        if (std::strcmp(bounds_under(parent, partition), expected) != 0) continue;
        removed = lappend_oid(removed, partition);
        names = with_name(names, partition);
        remove(parent, partition, removal);
    }
    return removal == Removal::kDetach ? names_of_remaining(removed) : names;
}

}  // namespace ulid
