// A row can lie in an old partition without being old. A plain uuid key may hold other versions
// than 7, whose leading bits are no time, and a Snowflake key may hold the plain numbers of a
// sequence. Such a row's age is unknown, so its partition stays.
#pragma once

#include "pg/partitions/ranges.hpp"

namespace ulid {

class RowAges {
  public:
    RowAges(Relation parent, KeyRequest key);

    // Whether the key holds a time.
    bool is_known(Datum key) const;

    // Whether the bounds of the partition keep other versions out.
    bool has_version_7_alone(const ExistingPartition& partition) const;

    // The name of the key's column, if it is a plain uuid. Else null.
    const char* uuid_column() const { return is_uuid_ ? column_ : nullptr; }

    enum class Pages {
        kAll,
        // Enough for a second scan, while the snapshot of the first is still registered: that keeps
        // VACUUM from marking a page as visible to all if it has a row that the first scan missed.
        kRecentlyChanged,
    };

    // These two read a table that the caller has locked, as key_probe.hpp describes.
    bool has_other_versions(Oid leaf, Snapshot snapshot, Pages pages) const;
    bool has_plain_numbers(Oid leaf, const ExistingPartition& partition) const;

    void warn_that_it_stays(Oid partition) const;

  private:
    const char* column_;  // null, if the key is an expression
    bool is_uuid_;
    bool puts_v7_last_;
    bool is_snowflake_;
    KeyProbe probe_;
};

}  // namespace ulid
