-- BRIN works on a domain over objectid, with rows that come before the index and after it.
\pset tuples_only on
\pset format unaligned
BEGIN;
CREATE DOMAIN document_id AS objectid;
CREATE TABLE documents (a document_id, b document_id);
\set add 'INSERT INTO documents SELECT id, id FROM (SELECT gen_objectid(to_timestamp(2000 + n)) FROM generate_series(1, 2000) AS n) AS ids (id)'
:add;
CREATE INDEX by_minmax ON documents USING brin (a) WITH (pages_per_range = 2);
CREATE INDEX by_multi ON documents USING brin (b objectid_minmax_multi_ops (values_per_range = 8)) WITH (pages_per_range = 2);
:add;
SELECT brin_summarize_new_values('by_minmax') > 0, brin_summarize_new_values('by_multi') > 0;
SET LOCAL enable_seqscan = off;
SELECT uses_index('by_minmax', 'SELECT FROM documents WHERE a < to_timestamp(2011)'), count(*) FROM documents WHERE a < to_timestamp(2011);
SELECT uses_index('by_multi', 'SELECT FROM documents WHERE b < to_timestamp(2011)'), count(*) FROM documents WHERE b < to_timestamp(2011);
ROLLBACK;
