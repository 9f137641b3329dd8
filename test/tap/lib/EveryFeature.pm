# Loads every_feature.sql, and checks that a copy of it is whole.
package EveryFeature;

use strict;
use warnings;

use Exporter 'import';
use File::Basename;
use PostgreSQL::Test::Utils;
use Servers qw(query error_of);
use Test::More;

our @EXPORT_OK = qw(load_every_feature update_extensions fingerprint is_whole);

# Loads it as the database's owner, who is no superuser. Without a version, the newest is taken.
sub load_every_feature {
    my ($node, $database, $version) = @_;
    query($node, 'CREATE ROLE owner LOGIN') unless query($node, q{SELECT to_regrole('owner')});
    my $clause = $version ? "VERSION '$version'" : '';
    query($node, <<~"SQL" . slurp_file(dirname(__FILE__) . '/every_feature.sql'), $database);
        CREATE EXTENSION amcheck;
        ALTER DATABASE "$database" OWNER TO owner;
        SET SESSION AUTHORIZATION owner;
        CREATE SCHEMA ids;
        CREATE EXTENSION ulid SCHEMA ids $clause;
        SQL
    load_additions($node, $database, $clause) if ($version // '') ne '1.0';
    load_partitioned_table($node, $database) if !$version || $version ge '1.3';
    return;
}

# What version 1.1 adds.
sub load_additions {
    my ($node, $database, $version_clause) = @_;
    query($node, <<~"SQL", $database);
        SET SESSION AUTHORIZATION owner;
        SET search_path = public, ids;
        CREATE EXTENSION ulid_typeid SCHEMA ids $version_clause;
        CREATE DOMAIN user_id AS typeid DEFAULT gen_typeid('user') CHECK (typeid_prefix(VALUE) = 'user');
        CREATE TABLE typeid_rows (id user_id PRIMARY KEY, other typeid, list typeid[],
                                  made timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED);
        INSERT INTO typeid_rows SELECT typeid_from_uuid('user', id), typeid_from_uuid('', other), ARRAY[gen_typeid('a')] FROM ulid_rows;
        CREATE INDEX ON typeid_rows USING hash (other);
        CREATE TABLE typeid_hash (id typeid REFERENCES typeid_rows ON UPDATE CASCADE ON DELETE CASCADE) PARTITION BY HASH (id);
        CREATE TABLE typeid_even PARTITION OF typeid_hash FOR VALUES WITH (MODULUS 2, REMAINDER 0);
        CREATE TABLE typeid_odd PARTITION OF typeid_hash FOR VALUES WITH (MODULUS 2, REMAINDER 1);
        CREATE TABLE typeid_range (id typeid PRIMARY KEY) PARTITION BY RANGE (id);
        SELECT id_create_partitions('typeid_range', '1 day', '2026-01-01 00:00+00', '2026-01-02 00:00+00');
        INSERT INTO typeid_hash SELECT id FROM typeid_rows;
        INSERT INTO typeid_range SELECT id FROM typeid_rows;
        CREATE VIEW typeid_view AS SELECT id, nullif(other, id) FROM typeid_rows JOIN typeid_hash USING (id) WHERE id < now();
        CREATE DOMAIN document_id AS objectid;
        CREATE TABLE documents AS SELECT id::document_id FROM objectid_rows;
        CREATE INDEX ON documents USING brin (id);
        SQL
    return;
}

# What version 1.3 adds.
sub load_partitioned_table {
    my ($node, $database) = @_;
    query($node, <<~'SQL', $database);
        SET SESSION AUTHORIZATION owner;
        SET search_path = public, ids;
        CREATE TABLE mixed (id uuid PRIMARY KEY, at timestamp CHECK (id_time_within(id, at, '1 hour', others_before => '2026-01-01 00:00+00')));
        INSERT INTO mixed SELECT md5(n::text || 'x')::uuid, '2025-01-01' FROM generate_series(1, 100) AS n WHERE uuidv7_time(md5(n::text || 'x')::uuid) IS NULL;
        SELECT id_partition_table('mixed', '1 day', '3 days');
        INSERT INTO mixed VALUES (gen_uuidv7(now() + '2 days'), now() AT TIME ZONE 'UTC' + '48 hours');
        SQL
    return;
}

# The statements that update whichever of the two extensions a database has.
sub update_extensions {
    return q{SELECT format('ALTER EXTENSION %I UPDATE', extname) FROM pg_extension WHERE extname ~ '^ulid' ORDER BY 1 \gexec};
}

# Each relation's column types and rows, and each definition that compares ids.
sub fingerprint {
    my ($node, $database) = @_;
    return query($node, <<~'SQL', $database);
        SELECT format($$SELECT %L, %L, md5(string_agg(t::text, '' ORDER BY t::text)) FROM %1$I t$$, relname,
                      ARRAY(SELECT atttypid::regtype FROM pg_attribute
                            WHERE attrelid = c.oid AND attnum > 0 ORDER BY attnum))
        FROM pg_class c WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v')
        ORDER BY relname \gexec
        SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1;
        SELECT pg_get_constraintdef(oid) FROM pg_constraint
        WHERE connamespace = 'public'::regnamespace AND contype <> 'n' ORDER BY 1;
        SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1;
        SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef ORDER BY 1;
        SQL
}

sub is_whole {
    my ($node, $database, $original, $name) = @_;
    is(fingerprint($node, $database), $original, "$name: the same types, rows and definitions");
    is(query($node, <<~'SQL', $database), "t\nt\nt", "$name: the classes and indexes are sound");
        SELECT count(*) >= 12 AND bool_and(amvalidate(oid)) FROM pg_opclass WHERE opcnamespace = 'ids'::regnamespace;
        SELECT count(bt_index_parent_check(c.oid, true, true)) > 20 FROM pg_class c JOIN pg_am a ON a.oid = relam
        WHERE relnamespace = 'public'::regnamespace AND relkind = 'i' AND amname = 'btree';
        SET enable_seqscan = off;
        SELECT bool_and((SELECT count(*) FROM ulid_rows WHERE other = r.other::uuid) = 1 AND
                        (SELECT count(*) FROM ulid_hash WHERE id = r.id) = 1) FROM ulid_rows r;
        SQL
    if (query($node, q{SELECT to_regclass('typeid_rows')}, $database)) {
        is(query($node, <<~'SQL', $database), "t\n941", "$name: so are those that need 1.1");
            SET enable_seqscan = off;
            SELECT bool_and((SELECT count(*) FROM typeid_rows WHERE other = r.other) = 1 AND
                            (SELECT count(*) FROM typeid_hash WHERE id = r.id) = 1) FROM typeid_rows r;
            SELECT count(*) FROM documents WHERE id < timestamptz '2027-01-01';
            SQL
    }
    like(error_of($node, 'INSERT INTO links (u) VALUES (ids.gen_ulid())', $database),
        qr/23503/, "$name: the foreign key to uuid holds");
    return;
}

1;
