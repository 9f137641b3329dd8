#include "pg/types/v7_last.hpp"

#include "pg/types/id_kind.hpp"

namespace ulid {
namespace {

int compare(FunctionCallInfo fcinfo) {
    const Id128 a = uuid_arg(fcinfo, 0);
    const Id128 b = uuid_arg(fcinfo, 1);
    const bool a_is_last = uuid_version(a) == 7;
    if (a_is_last != (uuid_version(b) == 7)) return a_is_last ? 1 : -1;
    return static_cast<int>(b < a) - static_cast<int>(a < b);
}

}  // namespace

bool is_v7_last(Oid family) {
    return family >= FirstNormalObjectId &&
           entry_point_of(get_opfamily_proc(family, UUIDOID, UUIDOID, BTORDER_PROC)) ==
               "uuid_v7_last_cmp";
}

SQL_FUNCTION(uuid_v7_last_cmp) { PG_RETURN_INT32(compare(fcinfo)); }
SQL_FUNCTION(uuid_v7_last_lt) { PG_RETURN_BOOL(compare(fcinfo) < 0); }
SQL_FUNCTION(uuid_v7_last_le) { PG_RETURN_BOOL(compare(fcinfo) <= 0); }
SQL_FUNCTION(uuid_v7_last_ge) { PG_RETURN_BOOL(compare(fcinfo) >= 0); }
SQL_FUNCTION(uuid_v7_last_gt) { PG_RETURN_BOOL(compare(fcinfo) > 0); }

}  // namespace ulid
