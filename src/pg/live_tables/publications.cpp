// Logical replication. With publish_via_partition_root, subscribers go on getting one table of the
// same name. But those of another partitioned table would then silently lose its rows.
#include "pg/live_tables/carried.hpp"

namespace ulid {

// PostgreSQL 14 has no row filters or lists of columns, and to_jsonb() gives null for them.
constexpr const char* kWithPublishing = R"sql(
    WITH publishing AS (
        SELECT p.*, to_jsonb(t) AS details
        FROM pg_publication p JOIN pg_publication_tables t USING (pubname) JOIN pg_class c ON relname = tablename
        WHERE c.oid = $1 AND relnamespace = quote_ident(schemaname)::regnamespace)
    )sql";

const Carried kPublications{R"sql(
    SELECT format(obstacle, pubname) FROM publishing p, LATERAL (VALUES
        (NOT pg_has_role(pubowner, 'USAGE')
         AND (NOT pubviaroot OR EXISTS (SELECT FROM pg_publication_rel WHERE (prpubid, prrelid) = (p.oid, $1))),
         'Publication %I must change, and you do not own it. Make the call as a member of its owner.'),
        (NOT pubviaroot AND EXISTS (
            SELECT FROM pg_class c WHERE relkind = 'p' AND c.oid IN (SELECT prrelid FROM pg_publication_rel WHERE prpubid = p.oid)
            UNION ALL
            SELECT FROM pg_publication_tables t JOIN pg_class ON relname = tablename AND relnamespace = quote_ident(schemaname)::regnamespace
            WHERE t.pubname = p.pubname AND relispartition),
         'Publication %I has other partitioned tables, and lacks publish_via_partition_root. '
         'Set that and refresh its subscriptions, or give this table a publication of its own.')
    ) AS tests (applies, obstacle) WHERE applies
    UNION ALL
    SELECT 'A subscription writes the table, and would discard its changes afterwards. '
           'Take the table out of the subscription first.'
    WHERE EXISTS (SELECT FROM pg_subscription_rel WHERE srrelid = $1)
    )sql",
                            nullptr, R"sql(
    SELECT stage, format('ALTER PUBLICATION %I %s', pubname, action)
    FROM publishing p LEFT JOIN pg_publication_rel r ON (prpubid, prrelid) = (p.oid, $1), LATERAL (VALUES
        (1, 'release', r.oid IS NOT NULL, format('DROP TABLE %s', $1)),
        (2, 'finish', NOT pubviaroot, 'SET (publish_via_partition_root = true)'),
        (3, 'finish', r.oid IS NOT NULL, concat('ADD TABLE ', $1,
            (SELECT ' (' || string_agg(quote_ident(name), ', ') || ')'
             FROM jsonb_array_elements_text(details -> 'attnames') AS name WHERE to_jsonb(r) ->> 'prattrs' IS NOT NULL),
            ' WHERE (' || (details ->> 'rowfilter') || ')'))
    ) AS steps (step, stage, applies, action)
    WHERE applies ORDER BY step
    )sql",
                            kWithPublishing};

}  // namespace ulid
