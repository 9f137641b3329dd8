-- What the partition routines do by themselves, so that nothing is shown or lost.
\pset tuples_only on
\pset format unaligned
BEGIN;
SET LOCAL TimeZone = UTC;
SET LOCAL DateStyle = ISO;
CREATE ROLE regress_ulid_owner;
CREATE ROLE regress_ulid_anon;
CREATE ROLE regress_ulid_backup;
GRANT CREATE ON SCHEMA public TO regress_ulid_owner;
GRANT regress_ulid_anon TO regress_ulid_owner;
SET LOCAL ROLE regress_ulid_owner;

-- A partition grants nothing that its parent does not, whatever the default privileges say.
ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO regress_ulid_anon, PUBLIC;
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO regress_ulid_backup;
CREATE TABLE closed (id ulid) PARTITION BY RANGE (id);
REVOKE ALL ON closed FROM regress_ulid_anon, PUBLIC;
GRANT SELECT (id) ON closed TO regress_ulid_anon;
SELECT id_create_partitions('closed', '1 day', '2026-01-01', '2026-01-01');
SELECT grantee::regrole, privilege_type FROM pg_class, aclexplode(relacl) WHERE relname = 'closed_p20260101' AND grantee <> relowner;

-- Under row-level security it shows no row to anyone but its owner.
CREATE TABLE guarded (id ulid PRIMARY KEY, tenant int) PARTITION BY RANGE (id);
ALTER TABLE guarded ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own ON guarded USING (tenant = 1) WITH CHECK (true);
SELECT count(*) FROM id_create_partitions('guarded', '1 day', '2026-01-01', '2026-01-02');
INSERT INTO guarded VALUES (gen_ulid('2026-01-01'), 1), (gen_ulid('2026-01-01'), 2);
SELECT (SELECT count(*) FROM guarded), (SELECT count(*) FROM guarded_p20260101);
SET LOCAL ROLE regress_ulid_anon;
SELECT (SELECT count(*) FROM guarded), (SELECT count(*) FROM guarded_p20260101);

-- Once it is detached, its owner can archive it, and others still see nothing.
SET LOCAL ROLE regress_ulid_owner;
SELECT id_drop_partitions('guarded', '2026-01-02', detach_only => true);
SELECT count(*) FROM guarded_p20260101;
SET LOCAL ROLE regress_ulid_anon;
SELECT count(*) FROM guarded_p20260101;
SET LOCAL ROLE regress_ulid_owner;

-- A slip of the sign removes nothing while there are current rows, hidden or not. Empty partitions may go.
CREATE TABLE current PARTITION OF guarded FOR VALUES FROM (ulid_floor('2026-02-01')) TO (ulid_floor('2200-01-01'));
INSERT INTO guarded VALUES (gen_ulid(), 2);
SELECT error_of($$SELECT id_drop_partitions('guarded', 'infinity')$$);
SELECT sqlstate_of($$SELECT id_drop_partitions('guarded', 'infinity', true)$$), sqlstate_of($$SELECT id_expired_partitions('guarded', 'infinity')$$);
SELECT count(*) FROM id_partitions('guarded');
TRUNCATE current;
SELECT id_drop_partitions('guarded', 'infinity');

-- The job finds rows in the default partition that a policy hides, without a privilege. It skips their range.
CREATE TABLE strays PARTITION OF guarded DEFAULT;
INSERT INTO guarded VALUES (gen_ulid(), 2);
REVOKE SELECT ON guarded, strays FROM regress_ulid_owner, regress_ulid_anon, PUBLIC;
CALL id_maintain_partitions('guarded', step => '100 years', ahead => '100 years', keep => '100 years');

-- A new partition gets the storage options of the newest one.
CREATE TABLE tuned (id ulid, body text) PARTITION BY RANGE (id);
SELECT count(*) FROM id_create_partitions('tuned', '1 day', '2026-01-01', '2026-01-02');
ALTER TABLE tuned_p20260101 SET (fillfactor = 10);
ALTER TABLE tuned_p20260102 SET (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.01, toast.autovacuum_enabled = off);
SELECT id_create_partitions('tuned', '1 day', '2026-01-03', '2026-01-03');
SELECT c.reloptions, t.reloptions FROM pg_class c JOIN pg_class t ON t.oid = c.reltoastrelid WHERE c.relname = 'tuned_p20260103';

-- A detached table keeps its other foreign keys, but not those that would hold up another table's expiry.
CREATE TABLE users (id int PRIMARY KEY);
CREATE TABLE orders (id ulid PRIMARY KEY) PARTITION BY RANGE (id);
CREATE TABLE lines (order_id ulid REFERENCES orders, buyer int REFERENCES users) PARTITION BY RANGE (order_id);
SELECT id_create_partitions(unnest('{orders,lines}'::regclass[]), '1 year', '2020-01-01', '2020-01-01');
INSERT INTO orders VALUES (ulid_floor('2020-05-05'));
INSERT INTO lines TABLE orders;
SET LOCAL client_min_messages = warning;
CALL id_maintain_partitions('lines', step => '1 year', ahead => '1 day', keep => '1 year', detach_only => true);
RESET client_min_messages;
SELECT conname FROM pg_constraint WHERE conrelid = 'lines_p20200101'::regclass AND contype = 'f';
SELECT id_drop_partitions('orders', '2021-01-01');
SELECT orphans();
SELECT count(*) FROM lines_p20200101;

-- A reference from a table to itself is no obstacle, unless a row that stays points into a partition that goes.
CREATE TABLE threads (id ulid PRIMARY KEY, reply_to ulid CONSTRAINT "a reply" REFERENCES threads ON DELETE CASCADE) PARTITION BY RANGE (id);
COMMENT ON CONSTRAINT "a reply" ON threads IS 'stays';
SELECT count(*) FROM id_create_partitions('threads', '1 day', '2026-01-01', '2026-01-04');
INSERT INTO threads SELECT ulid_floor(day), NULL FROM generate_series(timestamptz '2026-01-01', '2026-01-04', '1 day') AS day;
INSERT INTO threads SELECT ulid_ceil(id::timestamptz), id FROM threads;
INSERT INTO threads VALUES (gen_ulid('2026-01-03 12:00'), ulid_floor('2026-01-02'));
ALTER TABLE threads ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
SELECT id_drop_partitions('threads', '2026-01-02');
SELECT orphans();
SELECT error_of($$SELECT id_drop_partitions('threads', '2026-01-03')$$);
CREATE INDEX ON threads (reply_to);
SELECT sqlstate_of($$SELECT id_drop_partitions('threads', '2026-01-03')$$);
SELECT id_drop_partitions('threads', '2026-01-04', detach_only => true);
SELECT orphans();
ALTER TABLE threads NO FORCE ROW LEVEL SECURITY;
SELECT pg_get_constraintdef(oid), convalidated, obj_description(oid) FROM pg_constraint WHERE conrelid = 'threads'::regclass AND conname = 'a reply';
SELECT sqlstate_of($$INSERT INTO threads VALUES (gen_ulid('2026-01-04'), ulid_floor('2026-01-03'))$$);
ROLLBACK;
