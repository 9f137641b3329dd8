#include "pg/live_tables/unread.hpp"

#include "pg/live_tables/probe.hpp"
#include "pg/partitions/statements.hpp"

namespace ulid {
namespace {

std::optional<FormData_pg_constraint> constraint_row(Oid constraint) {
    HeapTuple row = SearchSysCache1(CONSTROID, ObjectIdGetDatum(constraint));
    if (row == nullptr) return std::nullopt;
    const auto fields = fields_of<FormData_pg_constraint>(row);
    ReleaseSysCache(row);
    return fields;
}

const char* spare_name(Oid table) {
    return ChooseConstraintName("ulid", nullptr, "moving", class_of(table).relnamespace, NIL);
}

}  // namespace

void changed_meanwhile(Oid table) {
    ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
            errmsg("a trigger changed \"%s\" while it was being partitioned", display_name(table)));
}

// ATExecAttachPartition() reads no rows if a valid CHECK implies the bounds. Ours is never
// validated. Instead, the index shows that no key lies at or above the bound. Under
// uuid_v7_last_ops, only version 7 can. The key is NOT NULL.
void attach_unread(const Key& key, Oid parent, UnixMillis until) {
    const Oid first = key.source.table;
    Oid output = InvalidOid;
    bool varies = false;
    getTypeOutputInfo(key.type, &output, &varies);
    const char* bound = quote_literal_cstr(OidOutputFunctionCall(output, key_at(key, until)));
    const char* fence = spare_name(first);
    run_without_validation(
        psprintf("ALTER TABLE %s ADD CONSTRAINT %s CHECK (%s OPERATOR(pg_catalog.%s) %s::%s)",
                 qualified_name(first), fence, quote_identifier(key.name),
                 key.puts_v7_last ? "#<#" : "<", bound, format_type_be_qualified(key.type)));
    run(psprintf("ALTER TABLE %s ATTACH PARTITION %s FOR VALUES FROM (MINVALUE) TO (%s)",
                 qualified_name(parent), qualified_name(first), bound));
    drop_constraint(first, fence);
    const Probed found = probe(key, until);
    if (found.obstacle != nullptr || found.latest) changed_meanwhile(parent);
}

List* foreign_keys_to(Source source) {
    return query_catalogs(
        R"sql(
        SELECT oid, format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)),
               obj_description(oid, 'pg_constraint')
        FROM pg_constraint WHERE contype = 'f' AND confrelid = $1 AND conparentid = 0 ORDER BY oid
        )sql",
        source);
}

// The parent has just the rows of its first partition. So a foreign key holds for the parent if it
// holds for that table, and the old key stays in force until the new one is.
void repoint_foreign_keys(const List* keys, Oid first, Oid parent) {
    for (const Row* key : each<Row>(keys)) {
        const Oid oid = oid_in((*key)[0]);
        const auto old = constraint_row(oid);
        if (!old) changed_meanwhile(parent);
        const char* spare = spare_name(old->conrelid);
        run(psprintf("ALTER TABLE %s RENAME CONSTRAINT %s TO %s", qualified_name(old->conrelid),
                     quote_identifier(NameStr(old->conname)), spare));
        run_without_validation((*key)[1]);
        const Oid referring = old->conrelid == first ? parent : old->conrelid;
        const auto added =
            constraint_row(get_relation_constraint_oid(referring, NameStr(old->conname), true));
        if (!added || added->confrelid != parent || !constraint_row(oid) ||
            list_length(children_of(parent)) != 1) {
            changed_meanwhile(parent);
        }
        CreateComments(added->oid, ConstraintRelationId, 0, (*key)[2]);
        drop_constraint(old->conrelid, spare);
    }
}

}  // namespace ulid
