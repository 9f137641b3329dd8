// Making one partition.
#pragma once

#include "pg/keys/ranges.hpp"

namespace ulid {

// What a new partition takes from an older one, because a parent cannot have it.
struct PartitionModel {
    Oid schema;
    const char* storage_options;  // a WITH clause, or an empty text
    Oid clustered;                // the parent's index by whose share it is clustered, if any
};

// By the newest partition that is a plain table.
PartitionModel model_for(Parent parent);

// A partition is made with LIKE and then attached, which takes SHARE UPDATE EXCLUSIVE on the
// parent. But LIKE needs SELECT. Without that, PARTITION OF makes it, which takes ACCESS EXCLUSIVE.
inline bool may_copy_definition(Oid parent) {
    return pg_class_aclcheck(parent, GetUserId(), ACL_SELECT) == ACLCHECK_OK;
}

Oid create_partition(Parent of, const NewPartition& range, const PartitionModel& model);

const char* as_literal(const KeyColumn& key, Datum value);

}  // namespace ulid
