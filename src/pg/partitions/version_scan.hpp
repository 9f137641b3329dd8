// A plain uuid key may hold other versions than 7, whose leading bits are no time. Such a row lies
// in an old partition by chance, and must not be dropped with it.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

enum class Pages {
    kAll,
    // Enough for a second scan, while the snapshot of the first is still registered: that keeps
    // VACUUM from marking a page as visible to all if it has a row that the first scan missed.
    kRecentlyChanged,
};

// Reads the table, which the caller has locked, past privileges and row-level security.
void refuse_other_versions(Oid table, AttrNumber column, Snapshot snapshot, Pages pages);

}  // namespace ulid
