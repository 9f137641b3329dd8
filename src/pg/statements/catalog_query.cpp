#include "pg/statements/catalog_query.hpp"

#include "pg/server/subtransaction.hpp"

namespace ulid {

List* query_catalogs(const char* query, QueryArguments arguments, Names names) {
    MemoryContext caller = CurrentMemoryContext;
    const char* path = pstrdup(namespace_search_path);
    const int settings = NewGUCNestLevel();
    set_for_now("search_path", "pg_catalog, pg_temp");
    set_for_now("standard_conforming_strings", "on");
    set_for_now("jit", "off");
    std::array<Oid, 3> types{REGCLASSOID, INT2OID, REGCLASSOID};
    std::array values{ObjectIdGetDatum(arguments.table), Int16GetDatum(arguments.key),
                      ObjectIdGetDatum(arguments.other)};
    const char* nulls = OidIsValid(arguments.other) ? "   " : "  n";
    if (SPI_connect() != SPI_OK_CONNECT) elog(ERROR, "SPI_connect failed");
    PushActiveSnapshot(GetLatestSnapshot());
    // Opening the cursor looks up the query's own names, and fetching from it prints the others.
    Portal cursor = SPI_cursor_open_with_args(nullptr, query, types.size(), types.data(),
                                              values.data(), nulls, true, 0);
    if (names == Names::kByPath) set_for_now("search_path", path);
    SPI_cursor_fetch(cursor, true, FETCH_ALL);
    SPI_cursor_close(cursor);
    PopActiveSnapshot();
    MemoryContextSwitchTo(caller);
    List* rows = NIL;
    for (HeapTuple found : Span<HeapTuple>{SPI_tuptable->vals, SPI_processed}) {
        Row row{};
        for (int i = 0; i < SPI_tuptable->tupdesc->natts; ++i) {
            row[i] = SPI_getvalue(found, SPI_tuptable->tupdesc, i + 1);
        }
        rows = lappend(rows, boxed(row));
    }
    SPI_finish();
    AtEOXact_GUC(true, settings);
    return rows;
}

}  // namespace ulid
