// Looks for rows directly, and not by a query. A query would miss those that row-level security
// hides or that are newer than the transaction's snapshot, and it would need a privilege. The
// callers only say whether there are such rows, and show none of them.
//
// The caller has locked the table. What is found stays true for as long as that lock keeps writers
// out, since each search takes its snapshot afterwards.
#pragma once

#include "pg/keys/key_column.hpp"
#include "pg/server/callback.hpp"
#include "pg/server/lists.hpp"

namespace ulid {

// The keys from `from` up to, but without, `to`. A side without a value is open. Under
// uuid_v7_last_ops, other versions than 7 are in no span.
struct KeySpan {
    std::optional<Datum> from;
    std::optional<Datum> to;
};

using RowTest = Callback<bool(TupleTableSlot*)>;

inline constexpr auto kEveryRow = [](TupleTableSlot*) { return true; };

// Whether test() holds for one of the rows that this snapshot sees, or else the latest one.
bool any_row(Oid table, RowTest test = kEveryRow, Snapshot snapshot = nullptr);

inline BlockNumber pages_in(Oid table) {
    return with_open(table, [](Relation relation) { return RelationGetNumberOfBlocks(relation); });
}

inline std::optional<Datum> value_in(TupleTableSlot* row, const char* column) {
    bool null = false;
    const Datum value = slot_getattr(row, get_attnum(row->tts_tableOid, column), &null);
    return null ? std::nullopt : std::optional{value};
}

// The tables of a tree that have rows of their own on this server.
List* leaves_of(Oid table);

// A btree that starts with the key, or InvalidOid.
Oid index_on(const KeyColumn& key, Oid leaf);

// Calls visit(key, row) for the span's rows in that index, from the greatest key down, until it
// returns true. It also gets each key of another version that lies between them, with no row.
bool any_in_index(const KeyColumn& key, Oid index, KeySpan span,
                  Callback<bool(Datum, TupleTableSlot*)> visit);

// The numbers of the spans in which the table has a row that passes the test. The spans are in
// order, and do not overlap. Without an index, the table is read once.
Bitmapset* occupied_spans(const KeyColumn& key, Oid leaf, Span<const KeySpan> spans,
                          RowTest test = kEveryRow);

}  // namespace ulid
