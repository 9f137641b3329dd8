#include "pg/live_tables/key.hpp"

#include "pg/server/citus.hpp"
#include "pg/server/nodes.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/snowflake/column_default.hpp"
#include "pg/statements/statements.hpp"
#include "pg/types/uuid_versions.hpp"

namespace ulid {
namespace {

void require_plain_table(Oid table) {
    const FormData_pg_class row = class_of(table);
    if (row.relkind == RELKIND_PARTITIONED_TABLE) {
        ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
                errmsg("\"%s\" is partitioned already", display_name(table)));
    }
    if (row.relkind != RELKIND_RELATION || is_distributed(table)) {
        ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
                errmsg("\"%s\" is not a plain table", display_name(table)));
    }
}

AttrNumber column_of(Oid table, const char* name) {
    if (name != nullptr) {
        const AttrNumber column = get_attnum(table, name);
        if (column > 0) return column;
        ereport(
            ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
            errmsg("column \"%s\" of relation \"%s\" does not exist", name, display_name(table)));
    }
    Oid constraint = InvalidOid;
    int member = 0;
    if (bms_get_singleton_member(get_primary_key_attnos(table, true, &constraint), &member))
        return static_cast<AttrNumber>(member + FirstLowInvalidHeapAttributeNumber);
    BAD_ARGUMENT(errmsg("\"%s\" has no primary key of one column", display_name(table)),
                 errhint("Name the column that holds its ids, as key => 'id'."));
}

// They fill about 400 pages of the index, and are passed while writers wait.
constexpr int kMostOtherVersions = 100'000;

}  // namespace

KeyColumn find_key(Oid table, const char* name) {
    require_plain_table(table);
    const AttrNumber column = column_of(table, name);
    name = get_attname(table, column, false);
    const Oid type = getBaseType(get_atttype(table, column));
    const IdKind kind = type == UUIDOID ? IdKind::kUuidv7 : kind_of(type);
    const bool is_mixed = type == UUIDOID && proven_versions(table, column) == UuidVersions::kAny;
    if (kind != IdKind::kNone) return {name, type, is_mixed, kind, {}, false};
    const auto epoch = with_open(table, [&](Relation opened) {
        return type == INT8OID ? source_of_numbers(opened, column).epoch : std::nullopt;
    });
    if (epoch) return {name, type, false, kind, *epoch, false};
    BAD_ARGUMENT(errmsg("column \"%s\" of \"%s\" holds no time", name, display_name(table)),
                 errdetail("The key must be a uuid, one of this extension's types, or a bigint "
                           "whose default is gen_snowflake() with a constant epoch."));
}

// Only its values show what a user's function makes. Of those that are not of version 7, one in 64
// may pass for it. A default that fails here, as one does that writes, is taken on trust.
bool has_unfit_default(Oid table, const KeyColumn& key) {
    constexpr int kDraws = 16;
    const AttrNumber column = get_attnum(table, key.name);
    Node* given =
        with_open(table, [&](Relation opened) { return build_column_default(opened, column); });
    if (given == nullptr || key.type == INT8OID || contain_var_clause(given)) return false;
    const std::int64_t now = unix_millis(GetCurrentTimestamp()).count;
    bool is_unfit = false;
    const auto draw = [&] {
        EState* executor = CreateExecutorState();
        ExprState* state = ExecPrepareExpr(as_expr(given), executor);
        for (int i = 0; i < kDraws && !is_unfit; ++i) {
            bool null = false;
            const Datum id =
                ExecEvalExprSwitchContext(state, GetPerTupleExprContext(executor), &null);
            is_unfit = !null &&
                       (!key.has_time(id) || std::abs(time_in(key, id).count - now) > kYearMillis);
        }
        FreeExecutorState(executor);
    };
    ErrorData* error = in_subtransaction(false, [&] {
        XactReadOnly = true;
        as_owner(table, draw);
    });
    const int state = error != nullptr ? error->sqlerrcode : 0;
    if (state == ERRCODE_QUERY_CANCELED || state == ERRCODE_LOCK_NOT_AVAILABLE) ReThrowError(error);
    return is_unfit;
}

LatestKey latest_key(Oid table, const KeyColumn& key, UnixMillis since) {
    const char* column = quote_identifier(key.name);
    const char* remedy =
        psprintf("Run CREATE INDEX CONCURRENTLY ON %s (%s)", qualified_name(table), column);
    const Oid index = index_on(key, table);
    if (!OidIsValid(index))
        return {psprintf("No btree index starts with the key. %s.", remedy), {}};
    LatestKey found{};
    int others = 0;
    any_in_index(key, index, {key_at(key, since), {}}, [&](Datum value, TupleTableSlot* row) {
        if (row != nullptr) found.time = time_in(key, value);
        return row != nullptr || ++others > kMostOtherVersions;
    });
    if (others <= kMostOtherVersions) return found;
    return {psprintf("The key has too many UUIDs of other versions to pass over. %s WHERE "
                     "uuidv7_time(%s) IS NOT NULL.",
                     remedy, column),
            {}};
}

}  // namespace ulid
