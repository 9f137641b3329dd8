// Loading the library, and attaching to shared memory.
#include "pg/server/postgres_api.hpp"

#include <new>

#include "pg/copy/copy.hpp"
#include "pg/generators/shared_state.hpp"
#include "pg/planner/hooks.hpp"
#include "pg/server/shared_memory.hpp"
#include "pg/snowflake/node.hpp"

namespace ulid {

void attach_shared_state() {
    const auto initialize = [](void* memory) {
        auto* state = new (memory) SharedState{};
        state->stamp.initialize();
        SpinLockInit(&state->lock);
    };
    attached_state = static_cast<SharedState*>(
        attach_shared_memory(kSharedStateName, sizeof(SharedState), initialize));
}

}  // namespace ulid

extern "C" {

PG_MODULE_MAGIC;

PGDLLEXPORT void _PG_init() {
    using namespace ulid;
    define_batch_copy();
    define_snowflake_node();
    install_planner_hooks();
    MarkGUCPrefixReserved("ulid");  // so that a misspelled setting is reported
    if (process_shared_preload_libraries_in_progress) {
        reserve_shared_memory<sizeof(SharedState), attach_shared_state>();
    }
}
}
