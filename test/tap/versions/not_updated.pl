# A database that has this library with an older catalog, or with none, gets right answers.
use strict;
use warnings;

use Servers qw(new_server query);
use Test::More;

plan skip_all => "the releases' install scripts need the repository's history" if !$ENV{RELEASED_SCRIPTS};

my $node = new_server('not_updated', conf => 'shared_preload_libraries = ulid');
$node->start;
# PostgreSQL 14 itself cannot do this.
my $widen = query($node, 'SHOW server_version_num') >= 150_000 ? 'ALTER TABLE days ALTER at TYPE timestamptz;' : '';
for my $version (map { m{/ulid--([\d.]+)--} } glob 'src/pg/versions/*.sql') {
    # Without the event trigger, a column can be widened, and then is not the id's time.
    is(query($node, <<~"SQL"), "1\n1\n2", "at $version");
        BEGIN; SET enable_seqscan = off;
        CREATE EXTENSION ulid VERSION '$version';
        CREATE TABLE days (id ulid PRIMARY KEY, at timestamptz(0) GENERATED ALWAYS AS (id::timestamptz) STORED) PARTITION BY RANGE (id);
        SELECT count(*) AS made FROM id_create_partitions('days', '1 day', '2026-01-01', '2026-01-02') \\gset
        INSERT INTO days VALUES (gen_ulid('2026-01-01 23:59:59.9')), (gen_ulid('2026-01-02 12:00'));
        @{[ $version < 1.3 ? $widen : '' ]}
        SELECT count(*) FROM days WHERE at = '2026-01-02';
        SELECT count(*) FROM days WHERE id = (SELECT max(id)::uuid FROM days);
        SELECT count(*) FROM days WHERE id > ulid_floor('2026-01-01');
        SQL
}
is(query($node, <<~'SQL'), 1, 'without the extension');
    CREATE TABLE plain AS SELECT gen_random_uuid() AS id, now() AS at; CREATE INDEX ON plain (id);
    SELECT count(*) FROM plain WHERE at <= now() AND id > '00000000-0000-0000-0000-000000000000'
    SQL

done_testing();
