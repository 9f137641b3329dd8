// The share of a table's rows between two ids, by the column's statistics.
//
// The server's scalarineqsel() cannot interpolate inside a histogram's bucket for a type that it
// does not know, uuid among them. It would give each window either no rows or a whole bucket.
#pragma once

#include "core/ids/histogram.hpp"
#include "pg/server/lists.hpp"
#include "pg/types/id_kind.hpp"

namespace ulid {

// An id of any type, by its first 16 bytes.
Id128 leading_bytes(IdKind kind, Datum id);

struct KnownBound {
    Id128 id;
    bool is_inclusive;
};

class IdStatistics {
  public:
    // The key is a column or an expression, of one of our types or of uuid.
    IdStatistics(PlannerInfo* root, Node* key);

    Node* key() const { return key_; }
    bool exist() const { return exist_; }
    double null_share() const { return null_share_; }
    double share_of_one_id() const { return share_of_one_id_; }

    // A uuid column can hold version 7 beside others, which are scattered over the whole range.
    bool has_other_versions() const { return version_7_.count < all_.count; }

    // A side without a bound is open.
    double share_between(std::optional<KnownBound> lower, std::optional<KnownBound> upper);
    double share_of_version_7(std::optional<KnownBound> lower, std::optional<KnownBound> upper);
    double share_of_other_versions(std::optional<KnownBound> lower,
                                   std::optional<KnownBound> upper) const;

  private:
    void read_histogram(const VariableStatData& column);
    void find_real_ends(std::optional<KnownBound> lower, std::optional<KnownBound> upper);
    void find_real_end(bool is_upper);
    double histogram_share_below(KnownBound bound, bool counts_itself);

    PlannerInfo* root_;
    Node* key_;
    IdKind kind_;
    bool exist_ = false;
    double null_share_ = 0;
    double share_of_one_id_ = 0;

    Span<Id128> common_{};
    float4* common_shares_ = nullptr;
    double histogram_share_ = 0;  // of the rows that are neither null nor common
    double share_of_one_other_ = 0;

    Id128* entries_ = nullptr;
    Histogram all_{};
    Histogram version_7_{};
    std::array<std::optional<double>, 2> beyond_end_{};  // the lower end, and the upper

    // The rows that came after the last ANALYZE, between the histogram's end and the newest id.
    struct Unseen {
        std::array<Id128, 2> ends;
        double share;
    };
    std::optional<Unseen> unseen_;
};

}  // namespace ulid
