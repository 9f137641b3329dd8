// Reading the catalogs directly. That sees what is committed now at any isolation level, where a
// query would see its transaction's snapshot.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

// The fixed-width columns of a catalog's row.
template <class Form>
const Form& fields_of(HeapTuple row) {
    return *static_cast<const Form*>(static_cast<const void*>(GETSTRUCT(row)));
}

struct OidColumn {
    AttrNumber number;
    Oid value;
};

// Calls visit(row, description) for the rows with these values, at most two. Without an index, it
// reads the whole catalog.
template <class Visit>
void for_each_row(Oid catalog, Oid index, std::initializer_list<OidColumn> columns, Visit visit) {
    std::array<ScanKeyData, 2> keys{};
    int count = 0;
    for (const OidColumn column : columns) {
        ScanKeyInit(&keys[count++], column.number, BTEqualStrategyNumber, F_OIDEQ,
                    ObjectIdGetDatum(column.value));
    }
    Relation table = table_open(catalog, AccessShareLock);
    SysScanDesc scan =
        systable_beginscan(table, index, OidIsValid(index), nullptr, count, keys.data());
    while (HeapTuple row = systable_getnext(scan)) {
        CHECK_FOR_INTERRUPTS();
        visit(row, RelationGetDescr(table));
    }
    systable_endscan(scan);
    table_close(table, AccessShareLock);
}

// A column of variable length in a catalog's row, or null. Since November 2026, heap_getattr()
// calls a function that older minor releases lack.
inline Pointer varlena_in(HeapTuple row, AttrNumber column, TupleDesc columns) {
    bool null = false;
    const Datum value = fastgetattr(row, column, columns, &null);
    return null ? nullptr : DatumGetPointer(value);
}

// A column that holds an expression, or null.
inline Node* tree_in(HeapTuple row, AttrNumber column, TupleDesc columns) {
    const auto* tree = reinterpret_cast<text*>(varlena_in(row, column, columns));
    return tree != nullptr ? static_cast<Node*>(stringToNode(text_to_cstring(tree))) : nullptr;
}

// The number that a column of `table` has in `other`, where it has the same name.
inline AttrNumber column_in(Oid other, Oid table, AttrNumber column) {
    const char* name = get_attname(table, column, true);
    return name != nullptr ? get_attnum(other, name) : AttrNumber{InvalidAttrNumber};
}

// The fixed-width columns of a row from a catalog's cache, which is released.
template <class Form>
std::optional<Form> copy_of_cached(HeapTuple row) {
    if (row == nullptr) return std::nullopt;
    const Form fields = fields_of<Form>(row);
    ReleaseSysCache(row);
    return fields;
}

// These give nothing for what has been dropped, which a table that is not locked may be.
inline std::optional<FormData_pg_class> class_row(Oid table) {
    return copy_of_cached<FormData_pg_class>(SearchSysCache1(RELOID, ObjectIdGetDatum(table)));
}

inline std::optional<FormData_pg_attribute> attribute_row(Oid table, AttrNumber column) {
    return copy_of_cached<FormData_pg_attribute>(SearchSysCacheAttNum(table, column));
}

inline std::optional<FormData_pg_constraint> constraint_row(Oid constraint) {
    return copy_of_cached<FormData_pg_constraint>(
        SearchSysCache1(CONSTROID, ObjectIdGetDatum(constraint)));
}

// The server's find_inheritance_children() and find_all_inheritors() raise an error if a table that
// they have not locked is dropped meanwhile. These two do not.
inline List* children_of(Oid parent) {
    List* children = NIL;
    const auto row = class_row(parent);
    if (!row || !row->relhassubclass) return NIL;
    for_each_row(InheritsRelationId, InheritsParentIndexId, {{Anum_pg_inherits_inhparent, parent}},
                 [&](HeapTuple child, TupleDesc /*columns*/) {
                     children =
                         lappend_oid(children, fields_of<FormData_pg_inherits>(child).inhrelid);
                 });
    list_sort(children, list_oid_cmp);
    return children;
}

// The table, and its partitions or children at any depth.
inline List* tree_of(Oid table) {
    List* tree = lappend_oid(NIL, table);
    for (int i = 0; i < list_length(tree); ++i) {
        tree = list_concat(tree, children_of(list_nth_oid(tree, i)));
    }
    return tree;
}

// Calls visit(column, expression) for each generated column, stored or virtual.
template <class Visit>
void for_each_generated_column(Oid table, Visit visit) {
    for_each_row(AttrDefaultRelationId, AttrDefaultIndexId, {{Anum_pg_attrdef_adrelid, table}},
                 [&](HeapTuple row, TupleDesc columns) {
                     const auto column =
                         attribute_row(table, fields_of<FormData_pg_attrdef>(row).adnum);
                     if (!column || column->attgenerated == '\0') return;
                     visit(*column, tree_in(row, Anum_pg_attrdef_adbin, columns));
                 });
}

// Quoted and qualified as a regclass is, for SQL.
inline const char* sql_name(Oid table) {
    return DatumGetCString(DirectFunctionCall1(regclassout, ObjectIdGetDatum(table)));
}

// For a message, which puts its own quotes around it.
inline const char* display_name(Oid table) {
    const char* name = get_rel_name(table);
    if (name == nullptr) return sql_name(table);
    return RelationIsVisible(table)
               ? name
               : psprintf("%s.%s", get_namespace_name(get_rel_namespace(table)), name);
}

[[noreturn]] inline void no_such_table(Oid table) {
    ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
            errmsg("relation with OID %u does not exist", table));
}

inline FormData_pg_class class_of(Oid table) {
    const auto row = class_row(table);
    if (!row) no_such_table(table);
    return *row;
}

// These two are called before any lock is taken, or anyone could block any table.
inline void require_owner(Oid table) {
    if (object_ownercheck(RelationRelationId, table, GetUserId())) return;
    aclcheck_error(ACLCHECK_NOT_OWNER, get_relkind_objtype(get_rel_relkind(table)),
                   get_rel_name(table));
}

inline void require_privilege(Oid table, AclMode any_of) {
    if (pg_class_aclcheck(table, GetUserId(), any_of) == ACLCHECK_OK) return;
    aclcheck_error(ACLCHECK_NO_PRIV, get_relkind_objtype(get_rel_relkind(table)),
                   get_rel_name(table));
}

// Calls use() with the table open. The caller has locked it. It is closed again, since DDL refuses
// an open table.
template <class Use>
auto with_open(Oid table, Use use) {
    Relation relation = try_relation_open(table, NoLock);
    if (relation == nullptr) no_such_table(table);
    auto result = use(relation);
    relation_close(relation, NoLock);
    return result;
}

}  // namespace ulid
