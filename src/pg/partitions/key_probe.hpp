// Looks for rows directly, and not by a query. A query would miss those that row-level security
// hides or that are newer than the transaction's snapshot, and it would need a privilege. The
// callers only say whether there are such rows, and show none of them.
//
// The caller has locked the table. What is found stays true for as long as that lock keeps writers
// out, since each look takes its snapshot afterwards.
#pragma once

#include "pg/server/callback.hpp"
#include "pg/server/lists.hpp"

namespace ulid {

// The keys from `from` up to, but without, `to`. A side without a value is open.
struct KeySpan {
    std::optional<Datum> from;
    std::optional<Datum> to;
};

using RowTest = Callback<bool(TupleTableSlot*)>;

// Whether test() holds for one of the table's rows. It reads the table until it finds one.
bool any_row(Oid table, Snapshot snapshot, RowTest test);

bool has_rows(Oid table);

// The tables of a tree that have rows of their own on this server.
List* leaves_of(Oid table);

// A column whose values are ordered as a table's partition key is. With uuid_v7_last_ops, an index
// has other versions among a span's keys. They are passed over, and may be missed in a span that
// starts at Nil.
class KeyProbe {
  public:
    KeyProbe(Relation parent, const char* column);

    // Whether it takes a read of the table to look for a key, as it has rows and no fitting index.
    bool must_read(Oid leaf) const;

    // The numbers of the spans in which the table has a key whose row passes test(span, row). The
    // spans are in order, and do not overlap. Without an index, the table is read once.
    Bitmapset* occupied(Oid leaf, Span<const KeySpan> spans,
                        Callback<bool(int, TupleTableSlot*)> test) const;

    // Null is in no span, so test() can call this.
    Datum key_of(TupleTableSlot* row) const;

  private:
    Oid index_of(Relation leaf) const;
    bool any_by_index(Relation leaf, Oid index, KeySpan span, Snapshot snapshot,
                      RowTest test) const;
    int span_of(Datum key, Span<const KeySpan> spans) const;

    const char* column_;
    Oid type_;
    Oid family_;  // the type's usual one
    FmgrInfo* compare_;
};

}  // namespace ulid
