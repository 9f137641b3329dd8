// What is known of the versions in a plain uuid column. Only in version 7 are the leading bits a
// Unix time, so retention and the planner both need to know.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

// The functions that give a uuid's time, by the versions for which they give one.
enum class UuidTimeFunction {
    kNone,
    kVersion7,       // uuidv7_time()
    kOtherVersions,  // uuid_extract_timestamp() and uuid_to_timestamptz(): 7, and 1 or 6 too
};

UuidTimeFunction uuid_time_function(Oid function);

// From the weakest to the strongest. Each is about the values that are not null.
enum class UuidVersions {
    kAny,
    kSevenOrNone,  // Nil, Max and the other variants have no version, so "version = 7" lets them in
    kSeven,
};

// What the table's own validated constraints prove. A domain's constraint is no proof, since it can
// be validated past a row that is not yet committed. A foreign table's is never checked.
// This reads the catalogs alone, so the table need not be locked.
// `by_type` is what the column's type already says.
UuidVersions proven_versions(Oid table, AttrNumber column,
                             UuidVersions by_type = UuidVersions::kAny);

}  // namespace ulid
