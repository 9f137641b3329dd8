-- Scattered keys and masks.
\pset tuples_only on
\pset format unaligned

SELECT id_scatter('42'), id_scatter('薬局', 8), id_scatter('', 1), id_scatter('a_b', 16);
SELECT bool_and(id_scatter(key, digits) = left(encode(sha256(convert_to(key, 'UTF8')), 'hex'), digits) || '_' || key),
       bool_and(id_unscatter(id_scatter(key, digits)) = key)
FROM unnest(ARRAY['', '_', 'a_b', '薬局']) AS key, generate_series(1, 16) AS digits;
SELECT error_of('SELECT ' || call) FROM unnest(ARRAY[
    $$id_scatter('42', 0)$$, $$id_scatter('42', 17)$$, $$id_unscatter('42')$$, $$id_unscatter('_42')$$,
    $$id_unscatter('7348_42')$$]) AS call;

-- The UUID answers are those of the UUIDv47 scheme.
\set key '\\x000102030405060708090a0b0c0d0e0f'
SELECT ulid_mask('01GV5PA9EQG7D82Q3Y4PKBZSYV', :'key'), ulid_unmask('37EEP0YCDSG7D82Q3Y4PKBZSYV', :'key');
SELECT uuidv7_mask('017f22e2-79b0-7cc3-98c4-dc0c0c07398f', :'key'), uuidv7_mask('00000000-0000-7000-8000-000000000000', :'key');

-- Masking is reversible, and ids of one moment get times that have nothing in common.
SELECT bool_and(ulid_unmask(ulid_mask(u, :'key'), :'key') = u), bool_and(uuidv7_unmask(uuidv7_mask(v, :'key'), :'key') = v),
       count(DISTINCT ulid_mask(u, :'key')::timestamptz)
FROM (SELECT gen_ulid(), gen_uuidv7() FROM generate_series(1, 1000)) AS ids (u, v);

-- No message shows the key.
SELECT error_of(format('SELECT ' || call, :'key')) FROM unnest(ARRAY[
    $$ulid_mask(gen_ulid(), 'secret')$$, $$uuidv7_mask('00000000-0000-0000-0000-000000000000', %L)$$,
    $$uuidv7_mask('ffffffff-ffff-ffff-ffff-ffffffffffff', %L)$$,
    $$uuidv7_unmask('017f22e2-79b0-7cc3-98c4-dc0c0c07398f', %L)$$]) AS call;
