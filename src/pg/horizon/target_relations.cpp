#include "pg/horizon/target_relations.hpp"

#include "pg/server/citus.hpp"
#include "pg/server/lists.hpp"

namespace ulid {
namespace {

[[noreturn]] void refuse_source(Oid source, const char* detail, const char* hint) {
    ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
            errmsg("cannot see all writers of \"%s\"", display_name(source)),
            errdetail_internal("%s", detail), errhint("%s", hint));
}

// The table and its partitions or children.
List* local_tree(Oid source) {
    const char kind = get_rel_relkind(source);
    if (kind == '\0') no_such_table(source);
    if (kind != RELKIND_RELATION && kind != RELKIND_PARTITIONED_TABLE) {
        refuse_source(source, "It is not a table on this server.",
                      "Name the table that holds the rows.");
    }
    if (is_distributed(source))
        refuse_source(source, "Citus manages it.", "Use a local table, or logical decoding.");
    List* tree = tree_of(source);
    for (const Oid table : each_oid(tree)) {
        if (get_rel_relkind(table) != RELKIND_FOREIGN_TABLE) continue;
        refuse_source(source, psprintf("\"%s\" is a foreign table.", display_name(table)),
                      "Follow each server's rows on that server.");
    }
    return tree;
}

// Adds the relations with a rule that names this one. A view's definition is such a rule.
List* with_dependent_relations(List* found, Oid relation) {
    Oid last_rule = InvalidOid;  // a rule has a row for each column that it uses
    for_each_row(
        DependRelationId, DependReferenceIndexId,
        {{Anum_pg_depend_refclassid, RelationRelationId}, {Anum_pg_depend_refobjid, relation}},
        [&](HeapTuple row, TupleDesc /*columns*/) {
            const auto& user = fields_of<FormData_pg_depend>(row);
            if (user.classid != RewriteRelationId || user.objid == last_rule) return;
            last_rule = user.objid;
            for_each_row(RewriteRelationId, RewriteOidIndexId, {{Anum_pg_rewrite_oid, user.objid}},
                         [&](HeapTuple rule, TupleDesc /*columns*/) {
                             const Oid owner = fields_of<FormData_pg_rewrite>(rule).ev_class;
                             found = list_append_unique_oid(found, owner);
                         });
        });
    return found;
}

// A trigger or a rule can take an id that was drawn for this relation, and write it anywhere. A
// view with neither does not count: rewriteTargetView() locks its table before the query starts.
bool has_trigger_or_rule(Oid relation) {
    const auto row = class_row(relation);
    bool found = row && row->relhastriggers;
    for_each_row(RewriteRelationId, RewriteRelRulenameIndexId,
                 {{Anum_pg_rewrite_ev_class, relation}},
                 [&](HeapTuple rule, TupleDesc /*columns*/) {
                     // pg_rewrite stores the command's number as a digit.
                     const char event = fields_of<FormData_pg_rewrite>(rule).ev_type;
                     found = found || event != '0' + CMD_SELECT;
                 });
    return found;
}

// A subscription's rows have ids that another server drew, at any earlier time.
void refuse_if_subscribed(Oid source, Oid table) {
    for_each_row(SubscriptionRelRelationId, SubscriptionRelSrrelidSrsubidIndexId,
                 {{Anum_pg_subscription_rel_srrelid, table}}, [&](HeapTuple, TupleDesc) {
                     refuse_source(
                         source, psprintf("A subscription writes to \"%s\".", display_name(table)),
                         "Follow the table on the publisher.");
                 });
}

// A query that has the table open took its snapshot before this call. As CheckTableNotInUse() does,
// this tells by the relation's count of users. Such a query has also locked the table.
void refuse_if_being_read(Oid table) {
    LOCKTAG tag;
    SET_LOCKTAG_RELATION(tag, MyDatabaseId, table);
    if (!LockHeldByMe(&tag, AccessShareLock, false) && !LockHeldByMe(&tag, RowShareLock, false))
        return;
    if (with_open(table, [](Relation relation) { return relation->rd_refcnt == 1; })) return;
    ereport(ERROR, errcode(ERRCODE_OBJECT_IN_USE),
            errmsg("id_horizon cannot run inside a query or beside a cursor that reads \"%s\"",
                   display_name(table)),
            errdetail("That query would not see the rows that this call waits for."),
            errhint("Make the call a statement of its own, and read the table afterwards."));
}

}  // namespace

List* with_ancestors(Oid table) {
    List* found = lappend_oid(NIL, table);
    for (int i = 0; i < list_length(found); ++i) {
        for_each_row(InheritsRelationId, InheritsRelidSeqnoIndexId,
                     {{Anum_pg_inherits_inhrelid, list_nth_oid(found, i)}},
                     [&](HeapTuple row, TupleDesc /*columns*/) {
                         const Oid parent = fields_of<FormData_pg_inherits>(row).inhparent;
                         found = list_append_unique_oid(found, parent);
                     });
    }
    return found;
}

List* target_relations_of(Oid source) {
    // The lock keeps the table from being dropped. Kept during the wait, it could block a writer
    // that goes on to alter the table.
    LockRelationOid(source, AccessShareLock);
    AcceptInvalidationMessages();
    List* targets = local_tree(source);
    List* reached = with_ancestors(source);
    for (const Oid table : each_oid(list_concat_copy(targets, reached))) {
        refuse_if_subscribed(source, table);
        refuse_if_being_read(table);
    }
    const int tables = list_length(reached);
    for (int i = 0; i < list_length(reached); ++i) {
        const Oid relation = list_nth_oid(reached, i);
        if (i < tables || has_trigger_or_rule(relation)) {
            targets = lappend_oid(targets, relation);
        }
        reached = with_dependent_relations(reached, relation);
    }
    UnlockRelationOid(source, AccessShareLock);
    return targets;
}

}  // namespace ulid
