#include "pg/statements/new_partition.hpp"

#include "pg/statements/catalog_query.hpp"
#include "pg/statements/privileges.hpp"
#include "pg/statements/statements.hpp"

namespace ulid {
namespace {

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

// Otherwise the parent's owner could neither alter the parent nor drop this partition. The tests
// are those of ATExecChangeOwner(): a caller who may not hand the table over keeps it.
void give_to_owner(Oid parent, Oid partition) {
    const Oid owner = class_of(parent).relowner;
    const FormData_pg_class table = class_of(partition);
    const bool may = superuser() || (member_can_set_role(GetUserId(), owner) &&
                                     object_aclcheck(NamespaceRelationId, table.relnamespace, owner,
                                                     ACL_CREATE) == ACLCHECK_OK);
    if (table.relowner == owner || !may) return;
    alter_table(partition,
                psprintf("OWNER TO %s", quote_identifier(GetUserNameFromId(owner, false))));
}

// For the partition's share of one of the parent's indexes.
void mark_index(Oid partition, Oid of_parent, const char* mark) {
    const Oid own =
        with_open(partition, [&](Relation table) { return index_get_partition(table, of_parent); });
    if (OidIsValid(own))
        alter_table(partition, psprintf("%s %s", mark, quote_identifier(get_rel_name(own))));
}

// Without it, a published table that has no primary key refuses updates in the new partition.
void copy_replica_identity(Oid parent, Oid partition) {
    const char identity = class_of(parent).relreplident;
    if (identity == REPLICA_IDENTITY_FULL) alter_table(partition, "REPLICA IDENTITY FULL");
    if (identity == REPLICA_IDENTITY_NOTHING) alter_table(partition, "REPLICA IDENTITY NOTHING");
    for (const Oid index : each_oid(with_open(parent, RelationGetIndexList))) {
        if (get_index_isreplident(index))
            mark_index(partition, index, "REPLICA IDENTITY USING INDEX");
    }
}

}  // namespace

const char* as_literal(const KeyColumn& key, Datum value) {
    Oid output = InvalidOid;
    bool varies = false;
    getTypeOutputInfo(key.type, &output, &varies);
    return quote_literal_cstr(OidOutputFunctionCall(output, value));
}

PartitionModel model_for(Parent parent) {
    Oid newest = parent.table;
    for (const ExistingPartition* partition :
         each<ExistingPartition>(existing_partitions(parent))) {
        if (get_rel_relkind(partition->table) == RELKIND_RELATION) newest = partition->table;
    }
    const List* rows = query_catalogs(R"sql(
        SELECT coalesce(' WITH (' || string_agg(format('%s%I = %L', prefix, option_name, option_value), ', ') || ')', ''),
               coalesce((SELECT inhparent FROM pg_index JOIN pg_inherits ON inhrelid = indexrelid WHERE indrelid = $1 AND indisclustered), 0)
        FROM pg_class c, LATERAL (VALUES ('', reloptions), ('toast.', (SELECT reloptions FROM pg_class WHERE oid = c.reltoastrelid))
        ) AS parts (prefix, options), pg_options_to_table(options) WHERE c.oid = $1
        )sql",
                                      {newest});
    const Row& found = *item_at<Row>(rows, 0);
    return {class_of(newest).relnamespace, found[0], atooid(found[1])};
}

// With row-level security and no policy, the partition shows no row to anyone but its owner.
Oid create_partition(Parent of, const NewPartition& range, const PartitionModel& model) {
    const Oid parent = of.table;
    const KeyColumn key = key_of(of);
    const char* bounds =
        psprintf("FOR VALUES FROM (%s) TO (%s)", as_literal(key, range.keys.from.value_or(0)),
                 range.keys.to ? as_literal(key, *range.keys.to) : "MAXVALUE");
    const bool attaches = may_copy_definition(parent);
    const char* definition = attaches ? like_clause(parent, model.storage_options)
                                      : psprintf("PARTITION OF %s %s%s", qualified_name(parent),
                                                 bounds, model.storage_options);
    const Oid partition =
        create_table(model.schema, free_name(parent, range.label, model.schema), definition);
    give_to_owner(parent, partition);
    if (attaches) attach_partition(parent, partition, bounds);
    if (exists(partition)) copy_replica_identity(parent, partition);
    if (exists(partition) && OidIsValid(model.clustered))
        mark_index(partition, model.clustered, "CLUSTER ON");
    if (exists(partition) && class_of(parent).relrowsecurity)
        alter_table(partition, "ENABLE ROW LEVEL SECURITY");
    // This comes last, since an event trigger may grant privileges on each new or altered table.
    if (exists(partition)) limit_privileges(partition, parent);
    return partition;
}

}  // namespace ulid
