#include "pg/statements/catalog_query.hpp"

#include "pg/server/subtransaction.hpp"

namespace ulid {

List* query_catalogs(const char* query, QueryArguments arguments) {
    MemoryContext caller = CurrentMemoryContext;
    const int settings = NewGUCNestLevel();
    set_for_now("search_path", "pg_catalog, pg_temp");
    set_for_now("jit", "off");
    std::array<Oid, 3> types{REGCLASSOID, INT2OID, REGCLASSOID};
    std::array values{ObjectIdGetDatum(arguments.table), Int16GetDatum(arguments.key),
                      ObjectIdGetDatum(arguments.other)};
    const char* nulls = OidIsValid(arguments.other) ? "   " : "  n";
    if (SPI_connect() != SPI_OK_CONNECT ||
        SPI_execute_snapshot(SPI_prepare(query, types.size(), types.data()), values.data(), nulls,
                             GetLatestSnapshot(), InvalidSnapshot, true, false,
                             0) != SPI_OK_SELECT) {
        elog(ERROR, "could not run \"%s\"", query);
    }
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
