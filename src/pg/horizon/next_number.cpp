#include "pg/horizon/next_number.hpp"

#include "core/generators/snowflake.hpp"
#include "pg/horizon/target_relations.hpp"
#include "pg/server/lists.hpp"
#include "pg/snowflake/column_default.hpp"
#include "pg/snowflake/epoch.hpp"

namespace ulid {
namespace {

struct Sources {
    List* sequences = NIL;
    std::optional<UnixMillis> epoch;  // the latest, by which an id is the least likely to be past
};

// A parent's defaults serve its partitions too.
Sources sources_of(Oid source) {
    Sources sources;
    for (const Oid table : each_oid(with_ancestors(source))) {
        Relation relation = try_relation_open(table, AccessShareLock);
        if (relation == nullptr) continue;
        sources.sequences = list_concat_unique_oid(sources.sequences, getOwnedSequences(table));
        for (AttrNumber column = 1; column <= RelationGetNumberOfAttributes(relation); ++column) {
            if (TupleDescAttr(RelationGetDescr(relation), column - 1)->attisdropped) continue;
            const NumberSource found = source_of_numbers(relation, column);
            if (OidIsValid(found.sequence)) {
                sources.sequences = list_append_unique_oid(sources.sequences, found.sequence);
            }
            if (found.epoch && (!sources.epoch || found.epoch->count > sources.epoch->count)) {
                sources.epoch = found.epoch;
            }
        }
        relation_close(relation, AccessShareLock);
    }
    return sources;
}

// The caller has drawn the number, and so may use its sequence. The others are passed over.
bool has_reached(Oid sequence, std::int64_t number) {
    if (pg_class_aclcheck(sequence, GetUserId(), ACL_USAGE | ACL_SELECT) != ACLCHECK_OK)
        return false;
    LOCAL_FCINFO(call, 1);
    InitFunctionCallInfoData(*call, nullptr, 1, InvalidOid, nullptr, nullptr);
    call->args[0] = {ObjectIdGetDatum(sequence), false};
    const Datum last = pg_sequence_last_value(call);
    return !call->isnull && number <= DatumGetInt64(last);
}

void refuse_if_out_of_order(Oid sequence) {
    const auto row =
        copy_of_cached<FormData_pg_sequence>(SearchSysCache1(SEQRELID, ObjectIdGetDatum(sequence)));
    if (!row || (row->seqcache == 1 && row->seqincrement > 0 && !row->seqcycle)) return;
    ereport(
        ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
        errmsg("sequence \"%s\" does not give its numbers in order", display_name(sequence)),
        errdetail("With a cache, a cycle or a negative increment, a later number can be smaller."),
        errhint("Give it CACHE 1 NO CYCLE, and renew the connections that have used it."));
}

}  // namespace

// A large number is taken for a Snowflake id even if no default names an epoch, since a trigger may
// draw the ids.
std::optional<UnixMillis> check_number(std::int64_t number, Oid source) {
    const Sources sources = sources_of(source);
    bool is_reached = false;
    for (const Oid sequence : each_oid(sources.sequences)) {
        if (!has_reached(sequence, number)) continue;
        refuse_if_out_of_order(sequence);
        is_reached = true;
    }
    if (is_reached) return std::nullopt;
    const bool has_no_sequence = sources.sequences == NIL;
    const bool is_snowflake = number >= snowflake::kLeastWithTime
                                  ? has_no_sequence || sources.epoch || latest_epoch
                                  : has_no_sequence && sources.epoch;
    if (is_snowflake) {
        return snowflake::time_of(
            number, sources.epoch.value_or(latest_epoch.value_or(snowflake::kTwitterEpoch)));
    }
    BAD_ARGUMENT(
        errmsg("next_id has not been drawn from a sequence of \"%s\"", display_name(source)),
        errdetail("New rows could come in below it."),
        errhint("Pass nextval() of a sequence that the table owns, or that a default names."));
}

}  // namespace ulid
