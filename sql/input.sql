-- Text input: what is read, and how the rest is refused.
\pset tuples_only on
\pset format unaligned
\set U 01GV5PA9EQG7D82Q3Y4PKBZSYV
\set V7 017f22e2-79b0-7cc3-98c4-dc0c0c07398f

-- Any letter case, and every UUID spelling.
SELECT input, input::ulid FROM unnest(ARRAY[
    '01gv5pa9eqg7d82q3y4pkbzsyv', '01Gv5pA9EQG7D82Q3Y4PKBZSyv',
    '0186cb65-25d7-81da-815c-7e25a6bfe7db', '0186CB6525D781DA815C7E25A6BFE7DB',
    '{0186cb65-25d7-81da-815c-7e25a6bfe7db}', 'urn:uuid:0186cb65-25d7-81da-815c-7e25a6bfe7db',
    '0186-cb65-25d7-81da-815c-7e25-a6bf-e7db', '{0186cb65-25d781da-815c7e25-a6bfe7db}']) AS input;
SELECT uuidv7 '01FWHE4YDGFK1SHH6W1G60EECF', uuidv7 '{017F22E279B07CC398C4DC0C0C07398F}';
SELECT objectid '4D88E15B60F486E428412DC9', objectid '9m4e2mr0ui3e8a215n4g', objectid 'A1U7UUDSV1MDF6AFDG70';

-- The greatest ULID, and the two sentinels that uuidv7 takes.
SELECT ulid '7ZZZZZZZZZZZZZZZZZZZZZZZZZ'::uuid, uuidv7 '00000000000000000000000000',
       uuidv7 'ffffffff-ffff-ffff-ffff-ffffffffffff';

-- Spaces and invisible characters around an id are dropped, as are char(n)'s.
SELECT * FROM for_each_type($$
    SELECT bool_and((pad || id || pad)::%1$s = id AND id::char(40)::%1$s = id)
    FROM gen_%1$s() AS id, unnest(ARRAY[' ', E'\t', E'\r\n', U&'\FEFF', U&'\00A0 ', U&'\200B\3000']) AS pad $$);

-- COPY reads the same.
CREATE TEMP TABLE pasted (a ulid, b uuidv7, c objectid);
COPY pasted FROM stdin (FORMAT csv);
 01gv5pa9eqg7d82q3y4pkbzsyv ,urn:uuid:017f22e2-79b0-7cc3-98c4-dc0c0c07398f,"9m4e2mr0ui3e8a215n4g "
\.
TABLE pasted;

-- Ids as PostgreSQL, MySQL and MongoDB print them.
SELECT count(*), array_agg(DISTINCT input::ulid) FROM unnest(ARRAY[
    '\x0186cb6525d781da815c7e25a6bfe7db', ' 0x0186CB6525D781DA815C7E25A6BFE7DB', $$X'0186CB6525D781DA815C7E25A6BFE7DB'$$,
    $$UUID('0186cb65-25d7-81da-815c-7e25a6bfe7db')$$, 'new UUID("0186cb6525d781da815c7e25a6bfe7db")',
    '{"$uuid":"0186cb65-25d7-81da-815c-7e25a6bfe7db"}', 'BinData(4, "AYbLZSXXgdqBXH4lpr/n2w==")',
    $$Binary.createFromBase64('AYbLZSXXgdqBXH4lpr/n2w==', 0)$$, '{"$binary": "AYbLZSXXgdqBXH4lpr/n2w==", "$type": "04"}',
    jsonb_pretty('{"$binary": {"base64": "AYbLZSXXgdqBXH4lpr/n2w==", "subType": "04"}}')]) AS input;
SELECT count(*), array_agg(DISTINCT input::objectid), bool_and(objectid_is_valid(input)) FROM unnest(ARRAY[
    '\x56e1fc72e0c917e9c4714161', '0x56E1FC72E0C917E9C4714161', 'ObjectId(56e1fc72e0c917e9c4714161)',
    $$ObjectId('56e1fc72e0c917e9c4714161')$$, 'new ObjectID("56e1fc72e0c917e9c4714161")']) AS input;
SELECT * FROM jsonb_populate_record(NULL::pasted,
    '{"b": "0x017f22e279b07cc398c4dc0c0c07398f", "c": {"$oid": "56e1fc72e0c917e9c4714161"}}');
TRUNCATE pasted;
COPY pasted FROM stdin;
\\x0186cb6525d781da815c7e25a6bfe7db	0x017F22E279B07CC398C4DC0C0C07398F	ObjectId(56e1fc72e0c917e9c4714161)
\.
TABLE pasted;

-- 0x and 24 digits have always been a ULID too.
SELECT ulid '0x56e1fc72e0c917e9c4714161', array_agg(scheme) FROM id_inspect('0x56e1fc72e0c917e9c4714161');

-- Near misses.
SELECT split_part(error_of(format('SELECT %L::%s', input, type)), E'\n       ', 2) FROM (VALUES
    ('ulid', '\x56e1fc72e0c917e9c4714161'), ('ulid', 'ObjectId(56e1fc72e0c917e9c4714161)'), ('objectid', '0x'),
    ('ulid', '0x0186cb65-25d7-81da-815c-7e25a6bfe7db'), ('uuidv7', '\x919108f752d143209bacf847db4148a8'),
    ('objectid', 'ObjectId(56e1fc72e0c917e9c471416g)'), ('objectid', 'ObjectId(56e1fc72e0c917e9c4714161'),
    ('objectid', $$ObjectId('56e1fc72e0c917e9c4714161")$$), ('objectid', '{"_id": "56e1fc72e0c917e9c4714161"}'),
    ('objectid', '{"$oid": "56e1fc72e0c917e9c4714161", "n": 1}'), ('ulid', 'BinData(3, "AYbLZSXXgdqBXH4lpr/n2w==")'),
    ('ulid', 'BinData(4, "AYbLZSXXgdqBXH4lpr/n2x==")'), ('ulid', 'BinData(4, "AYbLZSXXgdqBXH4lpr/n2wAA")'),
    ('ulid', 'BinData(5, "AYbLZSXXgdqBXH4lpr/n2w==")')) AS cases (type, input);

-- Each refusal names its cause.
SELECT error_of(format('SELECT %L::ulid', input)) FROM unnest(ARRAY[
    '80000000000000000000000000', '01GV5PA9EQG7D82Q3Y4PKBZSYU', '01GV5PA9EQG7D82Q3Y4PKBZSl0',
    '01GV5PA9EQG7D82Q3Y4PKBZSY', '', '0186cb65-25d7-81da-815c-7e25a6bfe7dg',
    '0186cb65-25d7-81da-815c-7e25a6bfe7d', U&'\FF101GV5PA9EQG7D82Q3Y4PKBZSYV',
    U&'\3000\300001GV5\200BPA9EQG7D82Q3Y4PKBZSYV', '2026-01-01']) AS input;
SELECT error_of(format('SELECT %L::uuidv7', input)) FROM unnest(ARRAY[
    '919108f7-52d1-4320-9bac-f847db4148a8', '017f22e2-79b0-7cc3-18c4-dc0c0c07398f', :'U',
    '2026-01-01 12:00', '-1 day']) AS input;
SELECT error_of(format('SELECT %L::objectid', input)) FROM unnest(ARRAY[
    '4d88e15b60f486e428412dcg', '9m4e2mr0ui3e8a215n4h', '9m4e2mr0ui3e8a215nw0', :'U',
    '2026-01-01']) AS input;

-- Long input is not quoted back in full.
SELECT error_of($$SELECT repeat('0', 10 * 1024 * 1024)::ulid$$);
SELECT error_of($$SELECT repeat('é', 100)::ulid$$);

-- The is_valid functions ask without an error.
SELECT ulid_is_valid(:'U'), ulid_is_valid('x'), uuidv7_is_valid(:'V7'), uuidv7_is_valid(:'U'),
       objectid_is_valid('9m4e2mr0ui3e8a215n4g'), objectid_is_valid(''), ulid_is_valid(NULL) IS NULL;

-- ulid takes exactly the hyphenations that uuid takes.
WITH spellings AS (
    SELECT overlay(overlay('0186cb6525d781da815c7e25a6bfe7db' PLACING '-' FROM a FOR 0)
                   PLACING '-' FROM b FOR 0) AS input
    FROM generate_series(1, 33) AS a, generate_series(1, 34) AS b)
SELECT count(*) FILTER (WHERE ulid_is_valid(input)) AS taken,
       bool_and(ulid_is_valid(input) = (sqlstate_of(format('SELECT %L::uuid', input)) = 'ok')) AS agree
FROM spellings;
