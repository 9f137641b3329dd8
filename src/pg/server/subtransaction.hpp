// Work that can be undone, and settings that end with it.
#pragma once

#include "pg/server/callback.hpp"
#include "pg/server/postgres_api.hpp"

namespace ulid {

// Until the end of the present NewGUCNestLevel().
inline void set_for_now(const char* name, const char* value) {
    set_config_option(name, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
}

// Returns the error that ended the work, or null. The work has a nesting level for settings. The
// steps are those of a PL/pgSQL block with an EXCEPTION clause, in exec_stmt_block().
inline ErrorData* in_subtransaction(bool is_kept, Callback<void()> work) {
    MemoryContext memory = CurrentMemoryContext;
    ResourceOwner owner = CurrentResourceOwner;
    ErrorData* volatile error = nullptr;
    BeginInternalSubTransaction(nullptr);
    MemoryContextSwitchTo(memory);
    PG_TRY();
    {
        const int settings = NewGUCNestLevel();
        work();
        CHECK_FOR_INTERRUPTS();
        AtEOXact_GUC(true, settings);
    }
    PG_CATCH();
    {
        MemoryContextSwitchTo(memory);
        error = CopyErrorData();
        FlushErrorState();
    }
    PG_END_TRY();
    if (error == nullptr && is_kept) {
        ReleaseCurrentSubTransaction();
    } else {
        RollbackAndReleaseCurrentSubTransaction();
    }
    MemoryContextSwitchTo(memory);
    CurrentResourceOwner = owner;
    return error;
}

}  // namespace ulid
