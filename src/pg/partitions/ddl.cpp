#include "pg/partitions/ddl.hpp"

#include "pg/partitions/foreign_keys.hpp"
#include "pg/partitions/privileges.hpp"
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

List* with_options_of(List* options, Oid table, const char* prefix) {
    HeapTuple row = SearchSysCache1(RELOID, ObjectIdGetDatum(table));
    if (row == nullptr) return options;
    bool null = false;
    const Datum stored = SysCacheGetAttr(RELOID, row, Anum_pg_class_reloptions, &null);
    for (DefElem* option : each<DefElem>(null ? NIL : untransformRelOptions(stored))) {
        options = lappend(options, psprintf("%s%s = %s", prefix, quote_identifier(option->defname),
                                            quote_literal_cstr(defGetString(option))));
    }
    ReleaseSysCache(row);
    return options;
}

const char* bounds_clause(Oid parent, const NewPartition& range) {
    Oid output = InvalidOid;
    bool varies = false;
    const Oid type = with_open(
        parent, [](Relation table) { return RelationGetPartitionKey(table)->parttypid[0]; });
    getTypeOutputInfo(type, &output, &varies);
    const auto as_sql = [&](std::optional<Datum> key) -> const char* {
        return key ? quote_literal_cstr(OidOutputFunctionCall(output, *key)) : "MAXVALUE";
    };
    return psprintf("FOR VALUES FROM (%s) TO (%s)", as_sql(range.keys.from), as_sql(range.keys.to));
}

// With the attaching, this gives what PARTITION OF would.
const char* like_clause(Oid parent, const char* storage_options) {
    const FormData_pg_class like = class_of(parent);
    const char* method = OidIsValid(like.relam)
                             ? psprintf(" USING %s", quote_identifier(get_am_name(like.relam)))
                             : "";
    return psprintf(
        "(LIKE %s INCLUDING DEFAULTS INCLUDING GENERATED INCLUDING CONSTRAINTS "
        "INCLUDING STORAGE INCLUDING COMPRESSION)%s%s%s",
        qualified_name(parent), method, storage_options, tablespace_clause(like));
}

Oid create_beside(Oid parent, const char* label, const char* definition) {
    const Oid schema = class_of(parent).relnamespace;
    const char* name = free_name(parent, label);
    return run_creation(
        psprintf("CREATE TABLE %s %s", quote_qualified_identifier(get_namespace_name(schema), name),
                 definition),
        schema, name);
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

void detach(Oid parent, Oid partition) {
    run(psprintf("ALTER TABLE %s DETACH PARTITION %s", qualified_name(parent),
                 qualified_name(partition)));
}

// Its foreign keys to partitioned tables would keep their partitions from expiring.
void set_free(Oid detached) {
    List* keys = NIL;
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (key.conrelid == detached && refers_to_partitions(key))
            keys = lappend_oid(keys, key.oid);
    });
    for (const Oid key : each_oid(keys)) {
        if (const char* name = get_constraint_name(key)) drop_constraint(detached, name);
    }
    show_to_owner(detached);
}

void drop(Oid table) {
    const bool foreign = get_rel_relkind(table) == RELKIND_FOREIGN_TABLE;
    run(psprintf("DROP %s %s", foreign ? "FOREIGN TABLE" : "TABLE", qualified_name(table)));
}

// Detaching locks the far end of every foreign key. So a drop leaves it out unless one points at
// the parent, for which the server must check that no row points into the partition.
void remove(Oid parent, Oid partition, bool detach_only, bool is_referenced) {
    if (detach_only || is_referenced) {
        detach(parent, partition);
        if (!exists(partition) || get_rel_relispartition(partition)) return;
    }
    detach_only ? set_free(partition) : drop(partition);
}

List* with_name(List* names, Oid table) { return lappend(names, pstrdup(display_name(table))); }

constexpr const char* kVersionCheck = "ulid_expired_version_7";

bool has_version_check(Oid table) {
    return OidIsValid(get_relation_constraint_oid(table, kVersionCheck, true));
}

}  // namespace

// makeObjectName() shortens the name, between characters, to make room for the label.
const char* free_name(Oid relation, const char* label) {
    const FormData_pg_class like = class_of(relation);
    const char* name = makeObjectName(NameStr(like.relname), nullptr, label);
    for (int attempt = 2; is_taken(name, like.relnamespace); ++attempt) {
        CHECK_FOR_INTERRUPTS();
        name = makeObjectName(NameStr(like.relname), nullptr, psprintf("%s_%d", label, attempt));
    }
    return name;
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

const char* storage_options_of(Oid table) {
    const auto row = class_row(table);
    if (!row) return "";
    const List* options =
        with_options_of(with_options_of(NIL, table, ""), row->reltoastrelid, "toast.");
    return options != NIL ? psprintf(" WITH (%s)", joined(options)) : "";
}

bool may_copy_definition(Oid parent) {
    return pg_class_aclcheck(parent, GetUserId(), ACL_SELECT) == ACLCHECK_OK;
}

Oid create_partition(Oid parent, const NewPartition& range, const char* storage_options) {
    const char* bounds = bounds_clause(parent, range);
    const bool attaches = may_copy_definition(parent);
    const Oid partition = create_beside(
        parent, range.label,
        attaches
            ? like_clause(parent, storage_options)
            : psprintf("PARTITION OF %s %s%s", qualified_name(parent), bounds, storage_options));
    give_to_owner(parent, partition);
    if (attaches) {
        run(psprintf("ALTER TABLE %s ATTACH PARTITION %s %s", qualified_name(parent),
                     qualified_name(partition), bounds));
    }
    copy_replica_identity(parent, partition);
    if (exists(partition)) hide_as_parent_does(parent, partition);
    return partition;
}

// The parent's list of partitions is not read again: that would take quadratic time.
List* remove_partitions(Oid parent, const List* partitions, bool detach_only) {
    bool is_referenced = false;
    for_each_foreign_key(
        [&](const FormData_pg_constraint& key) { is_referenced |= key.confrelid == parent; });
    List* bounds = NIL;
    for (const ExistingPartition* partition : each<ExistingPartition>(partitions)) {
        bounds = lappend(bounds, pstrdup(bounds_under(parent, partition->table)));
    }
    List* removed = NIL;
    List* names = NIL;
    for (int i = 0; i < list_length(partitions); ++i) {
        const Oid partition = item_at<ExistingPartition>(partitions, i)->table;
        const char* expected = item_at<char>(bounds, i);
        if (*expected == '\0' || std::strcmp(bounds_under(parent, partition), expected) != 0)
            continue;
        removed = lappend_oid(removed, partition);
        names = with_name(names, partition);
        remove(parent, partition, detach_only, is_referenced);
    }
    return detach_only ? names_of_remaining(removed) : names;
}

List* names_of_remaining(const List* tables) {
    List* names = NIL;
    for (const Oid table : each_oid(tables)) {
        if (exists(table)) names = with_name(names, table);
    }
    return names;
}

}  // namespace ulid
