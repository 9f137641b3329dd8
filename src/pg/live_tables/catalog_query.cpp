#include "pg/live_tables/catalog_query.hpp"

namespace ulid {
namespace {

void set(const char* name, const char* value) {
    set_config_option(name, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
}

}  // namespace

List* query_catalogs(const char* query, Source source) {
    MemoryContext caller = CurrentMemoryContext;
    const int settings = NewGUCNestLevel();
    set("search_path", "pg_catalog, pg_temp");
    set("jit", "off");
    std::array<Oid, 2> types{REGCLASSOID, INT2OID};
    std::array<Datum, 2> values{ObjectIdGetDatum(source.table), Int16GetDatum(source.key)};
    if (SPI_connect() != SPI_OK_CONNECT ||
        SPI_execute_snapshot(SPI_prepare(query, types.size(), types.data()), values.data(), nullptr,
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

void set_up_for_definitions() {
    const char* path = GetConfigOption("search_path", false, false);
    set("search_path", psprintf("pg_catalog, %s%spg_temp", path, *path != '\0' ? ", " : ""));
    set("DateStyle", "ISO");
    set("IntervalStyle", "postgres");
    set("extra_float_digits", "3");
    set("default_tablespace", "");
}

}  // namespace ulid
