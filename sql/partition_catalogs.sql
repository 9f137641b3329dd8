-- A partition of ours is what PARTITION OF makes, for a parent that has everything.
\pset tuples_only on
\pset format unaligned
SET client_min_messages = error;
SET allow_in_place_tablespaces = on;
CREATE TABLESPACE regress_ulid_space LOCATION '';
BEGIN;
CREATE TABLE users (id int PRIMARY KEY);
CREATE TABLE rich (
    id ulid PRIMARY KEY DEFAULT gen_ulid(),
    gone int,
    n int GENERATED ALWAYS AS IDENTITY,
    made timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED,
    author int NOT NULL DEFAULT 1 REFERENCES users ON DELETE CASCADE DEFERRABLE CHECK (author > 0),
    body text COMPRESSION pglz COLLATE "C",
    UNIQUE (id, author)
) PARTITION BY RANGE (id) TABLESPACE regress_ulid_space;
ALTER TABLE rich DROP gone, ALTER body SET STORAGE main, ALTER body SET STATISTICS 10,
    ADD CHECK (n > 0) NOT VALID, ENABLE ROW LEVEL SECURITY;
COMMENT ON COLUMN rich.body IS 'stays with the parent';
CREATE INDEX ON rich (lower(body)) WHERE author > 1;
CREATE INDEX ON rich USING brin (id) TABLESPACE regress_ulid_space;
CREATE STATISTICS rich_statistics ON n, author FROM rich;
CREATE TRIGGER unchanged BEFORE UPDATE ON rich FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
CREATE TABLE notes (event ulid REFERENCES rich);
CREATE PUBLICATION everything FOR TABLE rich;

-- From 17 on, a parent has a table access method to hand down.
CREATE ACCESS METHOD other_heap TYPE TABLE HANDLER heap_tableam_handler;
SELECT sqlstate_of('ALTER TABLE rich SET ACCESS METHOD other_heap') IN ('ok', '42601', '42809');

-- Every column of every row about the partition, but for OIDs, positions in a statement, and stamps of creation.
CREATE VIEW facts AS
    WITH target AS (SELECT to_regclass('rich_p20260101') AS oid)
    SELECT regexp_replace(fact, '(\m|_)\d{5,7}\M|:location -?\d+|pg_attver=\d+|"(relfrozenxid|relminmxid)": "\d+"', '', 'g') AS fact FROM target, LATERAL (
        SELECT to_jsonb(c)::text FROM pg_class c
        WHERE oid = target.oid OR oid IN (SELECT indexrelid FROM pg_index WHERE indrelid = target.oid)
        UNION ALL SELECT to_jsonb(c)::text FROM pg_attribute c WHERE attrelid = target.oid
        UNION ALL SELECT to_jsonb(c)::text FROM pg_attrdef c WHERE adrelid = target.oid
        UNION ALL SELECT to_jsonb(c)::text FROM pg_constraint c WHERE target.oid IN (conrelid, confrelid)
        UNION ALL SELECT to_jsonb(c)::text FROM pg_index c WHERE indrelid = target.oid
        UNION ALL SELECT to_jsonb(c)::text FROM pg_trigger c WHERE target.oid IN (tgrelid, tgconstrrelid)
        UNION ALL SELECT to_jsonb(c)::text FROM pg_inherits c WHERE inhrelid = target.oid
        UNION ALL SELECT to_jsonb(c)::text FROM pg_depend c WHERE target.oid IN (objid, refobjid)
        UNION ALL SELECT to_jsonb(c)::text FROM pg_description c WHERE objoid = target.oid
        UNION ALL SELECT to_jsonb(c)::text FROM pg_statistic_ext c WHERE stxrelid = target.oid
        UNION ALL SELECT to_jsonb(c)::text FROM pg_publication_tables c WHERE tablename = 'rich_p20260101'
        UNION ALL SELECT concat((SELECT spcname FROM pg_tablespace WHERE oid = reltablespace), ' ',
                                (SELECT amname FROM pg_am WHERE oid = relam)) FROM pg_class WHERE oid = target.oid
    ) AS rows (fact);

SELECT id_create_partitions('rich', '1 day', '2026-01-01 00:00+00', '2026-01-01 00:00+00');
CREATE TABLE ours AS TABLE facts;
SELECT id_drop_partitions('rich', 'infinity');
SELECT orphans();
CREATE TABLE rich_p20260101 PARTITION OF rich FOR VALUES FROM ('01KDVDNA000000000000000000') TO (ulid_floor('2026-01-02 00:00+00'));
ALTER TABLE rich_p20260101 ENABLE ROW LEVEL SECURITY;  -- as its parent has
SELECT count(*) > 50 FROM ours;
(TABLE ours EXCEPT ALL TABLE facts) UNION ALL (TABLE facts EXCEPT ALL TABLE ours);

-- Beyond PARTITION OF, it gets the parent's replica identity, without which this update would fail.
CREATE TABLE logged (id ulid NOT NULL, n int) PARTITION BY RANGE (id);
ALTER TABLE logged REPLICA IDENTITY FULL;
ALTER PUBLICATION everything ADD TABLE logged;
SELECT id_create_partitions('logged', '1 day', '2026-01-01 00:00+00', '2026-01-01 00:00+00');
INSERT INTO logged VALUES (gen_ulid('2026-01-01 00:00+00'));
UPDATE logged SET n = 1 RETURNING n;
CREATE UNIQUE INDEX logged_key ON logged (id);
ALTER TABLE logged REPLICA IDENTITY USING INDEX logged_key;
SELECT id_create_partitions('logged', '1 day', '2026-01-02 00:00+00', '2026-01-02 00:00+00');
SELECT pg_get_replica_identity_index('logged_p20260102');
ALTER TABLE logged REPLICA IDENTITY NOTHING;
SELECT id_create_partitions('logged', '1 day', '2026-01-03 00:00+00', '2026-01-03 00:00+00');
SELECT relreplident FROM pg_class WHERE relname = 'logged_p20260103';

-- A temporary parent has temporary partitions.
CREATE TEMP TABLE fleeting (id ulid) PARTITION BY RANGE (id);
SELECT id_create_partitions('fleeting', '1 day', '2026-01-01 00:00+00', '2026-01-01 00:00+00');
ROLLBACK;
DROP TABLESPACE regress_ulid_space;
