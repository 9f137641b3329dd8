-- Columns. LIKE gives a new parent most of what they have, but a partition can differ from its parent in
-- all of it. ANALYZE takes a parent's n_distinct from n_distinct_inherited, so a parent gets both.

-- [Steps]
WITH columns AS (
    SELECT attrelid, attname, attnotnull, attstorage, attcompression, attoptions, coalesce(attstattarget, -1) AS target,
           pg_get_expr(adbin, adrelid) AS given, col_description(attrelid, attnum) AS comment
    FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
    WHERE attrelid IN ($1, $3) AND attnum > 0 AND NOT attisdropped)
SELECT 'prepare', statement
FROM columns old LEFT JOIN columns new ON (new.attrelid, new.attname) = ($3, old.attname),
     format('ALTER TABLE %s ALTER %I ', $1, old.attname) AS start, LATERAL (
    SELECT string_agg(option, ', ') FROM (
        SELECT option FROM unnest(old.attoptions) AS option
        WHERE $3 IS NULL OR option !~ '_inherited=' OR replace(option, '_inherited', '') <> ALL (old.attoptions)
        UNION ALL
        SELECT replace(option, '=', '_inherited=') FROM unnest(old.attoptions) AS option
        WHERE $3 IS NULL AND option ~ '^n_distinct=' AND old.attoptions::text !~ '_inherited=') AS all_options
) AS wanted (options), LATERAL (VALUES
    (1, old.target <> coalesce(new.target, -1), start || 'SET STATISTICS ' || old.target),
    (2, new.attoptions IS NOT NULL, start || 'RESET (n_distinct, n_distinct_inherited)'),
    (3, options IS NOT NULL, start || 'SET (' || options || ')'),
    (4, new.attnotnull AND NOT old.attnotnull, start || 'DROP NOT NULL'),
    (5, old.attstorage <> new.attstorage,
     start || 'SET STORAGE ' || ('{"p": "PLAIN", "e": "EXTERNAL", "m": "MAIN", "x": "EXTENDED"}'::jsonb ->> old.attstorage::text)),
    (6, old.attcompression <> new.attcompression,
     start || 'SET COMPRESSION ' || CASE old.attcompression WHEN 'p' THEN 'pglz' WHEN 'l' THEN 'lz4' ELSE 'DEFAULT' END),
    (7, $3 IS NOT NULL AND old.given IS DISTINCT FROM new.given, start || coalesce('SET DEFAULT ' || old.given, 'DROP DEFAULT')),
    (8, $3 IS NOT NULL AND old.comment IS DISTINCT FROM new.comment, format('COMMENT ON COLUMN %s.%I IS %L', $1, old.attname, old.comment))
) AS steps (step, applies, statement)
WHERE old.attrelid = $1 AND applies ORDER BY step;
