-- Nano ID. test/unit shows that the draw is exactly even for every size of alphabet.
\pset tuples_only on
\pset format unaligned

-- By default, 21 characters of 64.
CREATE TEMP TABLE drawn AS SELECT gen_nanoid() AS id FROM generate_series(1, 1000);
SELECT count(DISTINCT id), min(length(id)), max(length(id)) FROM drawn;
SELECT string_agg(DISTINCT c, '') FROM drawn, string_to_table(id, NULL) AS c;

-- Characters of any width, each within ten standard deviations of its share.
SELECT c, count(*) BETWEEN 19200 AND 21760
FROM generate_series(1, 100) AS n, string_to_table(gen_nanoid(1024 + 0 * n, 'aé薬😀z'), NULL) AS c
GROUP BY 1 ORDER BY 1;

-- The alphabet may differ from row to row.
SELECT gen_nanoid(30, alphabet) ~ format('^[%s]{30}$', alphabet) FROM unnest('{01,ab,ab,012}'::text[]) AS alphabet;
SELECT length(gen_nanoid(1, string_agg(chr(1000 + n), ''))) FROM generate_series(1, 256) AS n;

SELECT error_of('SELECT gen_nanoid(' || arguments || ')') FROM unnest(ARRAY[
    '0', '1000000000', $$5, ''$$, $$5, 'é'$$, $$5, 'aébé'$$,
    $$5, (SELECT string_agg(chr(1000 + n), '') FROM generate_series(1, 257) AS n)$$]) AS arguments;
