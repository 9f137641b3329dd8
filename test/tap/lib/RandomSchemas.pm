# Makes up a schema. Seed it with srand. Queries see `t`, with the columns n, tenant, k, id and at, and
# name, address and flag, which follow from n; `heads`, a plain table with the same columns and ids; and
# `lines`, whose column t_id holds ids of t.
# `probes` has eight times and ids, and `repeats` has a few of those times many times over.
package RandomSchemas;

use strict;
use warnings;

use parent 'RandomPartitionKeys';

use List::Util 'shuffle';
use RandomValues qw(pick chance new_base offsets time_at id_at other_uuids);

my @from_n = (['name text COLLATE "C"', 'md5(n::text) COLLATE "C"'], ['address inet', q{inet '10.0.8.0' + n}], ['flag boolean', 'nullif(n % 3, 2) = 0']);
my $from_n = join ', ', map { "$_->[1] AS " . $_->[0] =~ s/ .*//r } @from_n;

# The option server is its version number.
sub new {
    my ($class, %options) = @_;
    my $self = bless { %options, base => new_base, tables => 0, sql => '', later => '', leaves => [] }, $class;
    $self->{type} = pick(qw(ulid uuidv7 objectid typeid uuid uuid uuid));
    # One schema in four has an exact time and trees on which the server's pruning goes wrong.
    $self->{is_tricky} = chance(0.25);
    $self->{type} = pick(qw(ulid uuidv7)) if $self->{is_tricky};
    $self->choose_time;
    $self->make_domain;
    $self->{form} = $self->{is_tricky} ? 'partitions' : pick(qw(plain plain partitions partitions partitions partitions inheritance));
    $self->{top} = $self->make_table($self->{form} eq 'partitions' ? pick(1, 1, 2, 2, 3) : 0, 1);
    $self->make_children if $self->{form} eq 'inheritance';
    $self->add_proof;
    $self->add_not_null_id;
    $self->add_indexes;
    $self->add_rows;
    $self->{has_unchecked_rows} = $self->{later} ne '';
    $self->make_lines;
    $self->make_heads;
    $self->make_view;
    return $self;
}

sub add { my ($self, $sql) = @_; return $self->{sql} .= "$sql;\n" }
sub some_time { my ($self) = @_; return $self->own_time($self->{base} + pick(offsets), $self->edge) }
sub some_id { my ($self) = @_; return id_at($self->{type}, $self->{base} + pick(offsets), pick(0 .. 2)) }
sub any_id { my ($self) = @_; return chance(0.8) ? $self->some_id : pick(other_uuids($self->{type}, $self->{base})) }

# RandomTiedSchemas has its own.
sub edge { return 0 }
sub written_time { return 'NULL' }
sub a_proof { my ($self) = @_; return $self->version_check }
sub may_check_version { my ($self) = @_; return $self->{type} eq 'uuid' }
sub is_tied { my ($self) = @_; return $self->{storage} eq 'ORDINARY' }

# A constant of the type of `at`.
sub own_time {
    my ($self, @time) = @_;
    return $self->{is_local} ? time_at(@time) =~ s/timestamptz/timestamp/r : time_at(@time);
}

sub choose_time {
    my ($self) = @_;
    my @functions = $self->{type} eq 'uuid' ? () : ('id::timestamptz') x 3;
    if ($self->{type} =~ /^uuid/) {
        push @functions, 'uuid_to_timestamptz(id)', ('uuidv7_time(id)') x 2;
        push @functions, ('uuid_extract_timestamp(id)') x 2 if $self->{server} >= 170_000;
    }
    $self->{time} = pick(@functions);
    $self->{time_type} = 'timestamptz' . pick(('') x 5, '(3)', '(2)', '(0)', '(0)');
    @$self{qw(time time_type)} = qw(id::timestamptz timestamptz) if $self->{is_tricky};
    if (chance(0.25)) {
        $self->{is_local} = 1;
        $self->{time} = "($self->{time} AT TIME ZONE '" . pick(qw(UTC UTC utc Etc/UTC Asia/Tokyo)) . q{')};
        $self->{time_type} =~ s/tz//;
    }
    my $may_be_virtual = $self->{server} >= 180_000 && $self->{type} eq 'uuid' && $self->{time} =~ /extract/;
    return $self->{storage} = pick('STORED', 'STORED', '', $may_be_virtual ? ('VIRTUAL') x 3 : ());
}

sub version_check {
    my ($self) = @_;
    return pick('uuidv7_is_valid(id::text)', 'uuidv7_time(id) IS NOT NULL',
        $self->{server} >= 170_000 ? map { "uuid_extract_version(id) $_" } '= 7', '= 7', 'IS NOT DISTINCT FROM 7', 'IN (1, 7)' : ());
}

# A domain's constraint is no proof, and this one is not true of the rows.
sub make_domain {
    my ($self) = @_;
    $self->{column} = $self->{type};
    return if $self->{storage} eq 'VIRTUAL' || !chance(0.15);
    $self->{column} = 'key';
    $self->{later} .= 'ALTER DOMAIN key ADD CHECK (' . ($self->version_check =~ s/\bid\b/VALUE/r) . ") NOT VALID;\n" if $self->may_check_version;
    $self->{has_domain_check} = $self->may_check_version;
    return $self->add("CREATE DOMAIN key AS $self->{type}");
}

# From 16 on, a partition can have its own expression.
sub time_column {
    my ($self, $is_top) = @_;
    my $other = 'to_timestamp(' . $self->{base} / 1000 . ' + tenant)' . ($self->{is_local} ? q{ AT TIME ZONE 'UTC'} : '');
    my $time = !$is_top && $self->{server} >= 160_000 && chance(0.04) ? $other : $self->{time};
    return $self->{storage} ? "at $self->{time_type} GENERATED ALWAYS AS ($time) $self->{storage}" : ();
}

# In any order, and with one that is dropped.
sub columns {
    my ($self, $is_top) = @_;
    return join ', ', shuffle('n int', 'tenant int', 'k int', 'gone int', "id $self->{column}", $self->time_column($is_top),
        map { "$_->[0] GENERATED ALWAYS AS ($_->[1]) STORED" } @from_n);
}

sub make_table {
    my ($self, $depth, $is_top) = @_;
    my ($name, $columns) = ('r' . ++$self->{tables}, $self->columns($is_top));
    if ($depth == 0) {
        push @{ $self->{leaves} }, $name;
        return $self->make_foreign_table($name, $columns) if !$is_top && !$self->{has_domain_check} && chance(0.01);
        $self->add("CREATE TABLE $name ($columns); ALTER TABLE $name DROP gone");
        return $name;
    }
    my ($key, @bounds) = $self->partition_key;
    $self->add("CREATE TABLE $name ($columns) PARTITION BY $key; ALTER TABLE $name DROP gone");
    $self->{branch} = $name if !$is_top;
    for my $bound (@bounds) {
        my $partition = $self->make_table(chance(0.6) ? $depth - 1 : 0, 0);
        $self->add("ALTER TABLE $name ATTACH PARTITION $partition " . ($bound eq 'DEFAULT' ? '' : 'FOR VALUES ') . $bound);
    }
    return $name;
}

# Nobody checks its constraints, so it holds whatever it is given.
sub make_foreign_table {
    my ($self, $name, $columns) = @_;
    $self->{has_foreign_table} = 1;
    $self->add("CREATE TABLE far_$name ($columns); CREATE FOREIGN TABLE $name ($columns) SERVER loopback OPTIONS (table_name 'far_$name', schema_name :'schema');"
          . "ALTER TABLE $name DROP gone");
    return $name;
}

sub make_children {
    my ($self) = @_;
    for (0 .. rand 3) {
        my $child = $self->make_table(0, 0);
        my $check = pick('true', 'id ' . pick('<', '>=') . ' ' . $self->some_id, ($self->{storage} ? 'at' : $self->{time}) . ' < ' . $self->some_time);
        $self->add("ALTER TABLE $child INHERIT $self->{top}, ADD CHECK (@{[ $self->is_foreign($child) ? 'true' : $check ]})");
    }
    return;
}

sub is_foreign { my ($self, $table) = @_; return $self->{sql} =~ /FOREIGN TABLE $table / }

# On the whole tree, on all leaves, on all but one, or only in seeming.
sub add_proof {
    my ($self) = @_;
    return if $self->{type} ne 'uuid' && !$self->is_tied;
    my $check = sub { 'ADD CONSTRAINT proof CHECK (' . $self->a_proof . ')' };
    my @leaves = shuffle @{ $self->{leaves} };
    my $kind = pick(qw(none whole whole whole leaves most not_valid), $self->is_tied ? ('whole') x 6 : (), $self->{server} >= 180_000 ? 'not_enforced' : ());
    $kind = 'whole' if $kind =~ /leaves|most/ && $self->{form} eq 'inheritance';
    shift @leaves if $kind eq 'most';
    @leaves = $self->{top} if $kind eq 'whole';
    if ($kind =~ /whole|leaves|most/) {
        $self->add("ALTER TABLE $_ " . $check->()) for @leaves;
        $self->{without_proof} = "ALTER TABLE $leaves[0] DROP CONSTRAINT proof; CALL add_rows(false);" if @leaves && !$self->{has_domain_check};
    }
    $self->{later} .= "ALTER TABLE $self->{top} @{[ $check->() ]} " . uc($kind =~ s/_/ /r) . ";\n" if $kind =~ /^not/;
    return if !$self->{storage} || $self->{has_foreign_table} || !chance(0.4);
    $self->{has_not_null} = 1;
    return $self->add("ALTER TABLE $self->{top} ALTER at SET NOT NULL") if $self->{server} < 180_000 || chance(0.6);
    return $self->{later} .= "ALTER TABLE $self->{top} ADD NOT NULL at NOT VALID;\n";
}

sub add_not_null_id {
    my ($self) = @_;
    return if $self->{has_foreign_table} || !chance(0.3);
    $self->{has_id_not_null} = 1;
    return $self->add("ALTER TABLE $self->{top} ALTER id SET NOT NULL") if $self->{server} < 180_000 || chance(0.7);
    return $self->{later} .= "ALTER TABLE $self->{top} ADD NOT NULL id NOT VALID;\n";
}

# A table, a condition that some of its rows break, and the statements that add and drop it as a constraint.
sub late_constraint {
    my ($self) = @_;
    my ($top, $leaf) = ($self->{top}, pick(@{ $self->{leaves} }));
    my $check = sub { [@_, "ALTER TABLE $_[0] ADD CONSTRAINT late CHECK ($_[1])", "ALTER TABLE $_[0] DROP CONSTRAINT late"] };
    my @kinds = $check->($leaf, 'id ' . pick('<', '>=') . ' ' . $self->some_id);
    push @kinds, [$top, 'id IS NOT NULL', map { "ALTER TABLE $top ALTER id $_ NOT NULL" } qw(SET DROP)] if !$self->{has_id_not_null};
    return @{ pick(@kinds) } if $self->{type} !~ /^uuid/ && !$self->is_tied;
    push @kinds, ($check->($top, $self->a_proof)) x 3;
    push @kinds, [$top, 'at IS NOT NULL', map { "ALTER TABLE $top ALTER at $_ NOT NULL" } qw(SET DROP)]
      if $self->{storage} && !$self->{has_not_null};
    return @{ pick(@kinds) };
}

sub add_indexes {
    my ($self) = @_;
    my $at = $self->{storage} =~ /STORED|ORDINARY/ ? 'at' : "($self->{time})";
    my @others = ('(tenant, id DESC NULLS LAST)', '(tenant, id)', '(id, k)', '(k) INCLUDE (id)', '(n)', "($at)", "(tenant, $at)", "(k, $at)",
        "USING hash ($at)", "(n) WHERE $at > " . $self->some_time, "(id) WHERE $at IS NOT NULL", "($at) WHERE $at > 'epoch'", '(id) WHERE tenant = 1', '(id) WHERE id < ' . $self->some_id,
        $at eq 'at' ? ('(tenant) INCLUDE (at)', '(id) INCLUDE (at)') : (),
        $self->{type} eq 'typeid' ? () : 'USING brin (id)', 'USING hash (id)',
        $self->{type} =~ /^(ulid|uuidv7)$/ ? ('(id uuid_ops)', '((id::uuid))') : ());
    @others = grep { !/\bat\b/ } @others if $self->is_tied && chance(0.5);
    my @indexes = (chance(0.9) ? '(id)' : (), grep { chance(/WHERE|INCLUDE/ ? 0.25 : 0.15) } @others);
    push @indexes, grep { chance(0.3) } '(n, id)', pick('(name, id)', '(name DESC, id)', '(name text_pattern_ops, id)'), '(address, id)', '(flag, id)', '(flag, tenant, id)';
    for my $leaf (grep { !$self->is_foreign($_) } @{ $self->{leaves} }) {
        $self->add("CREATE INDEX ON $leaf $_") for grep { chance(0.95) } @indexes;
    }
    return;
}

# A row for which there is no partition, or which a constraint refuses, is left out.
sub add_rows {
    my ($self) = @_;
    my @ordered = map { my $at = $self->{base} + $_; map { [id_at($self->{type}, $at, $_), $at] } 0 .. 2 } offsets;
    my @others = map { [$_, $self->{base} + pick(-60_000, -1, 0, 1000)] } 'NULL', map { other_uuids($self->{type}, $self->{base} + $_) } 0, 1000;
    my $n = 0;
    my @rows = map {
        my ($id, $at) = @$_;
        map { sprintf '(%d, %s, %d, %s, %s)', ++$n, pick(0 .. 3, 1, 'NULL'), rand 4, $id, $self->written_time($at) } 0 .. rand 1.5
    } @ordered, @others;
    my ($at, $written) = $self->is_tied ? (', at', ', ($1).written') : ('', '');
    my $tables = $self->{form} eq 'inheritance' ? join ',', @{ $self->{leaves} } : $self->{top};
    return $self->add(<<~"SQL");
        CREATE TABLE given (n int, tenant int, k int, id $self->{type}, written $self->{time_type});
        INSERT INTO given VALUES @{[ join ', ', @rows ]};
        CREATE PROCEDURE add_rows(wants_all boolean) LANGUAGE plpgsql AS \$\$
        DECLARE tables text[] := '{$tables}'; r given;
        BEGIN
            FOR r IN SELECT * FROM given ORDER BY n DESC LIMIT CASE WHEN NOT wants_all THEN 30 END LOOP
                BEGIN
                    EXECUTE format('INSERT INTO %s (n, tenant, k, id$at) SELECT (\$1).n + \$2, (\$1).tenant, (\$1).k, (\$1).id$written', tables[1 + r.n % cardinality(tables)])
                    USING r, CASE WHEN wants_all THEN 0 ELSE 1000 END;
                EXCEPTION WHEN check_violation OR not_null_violation THEN END;
            END LOOP;
        END \$\$;
        CALL add_rows(true);
        $self->{later}
        SQL
}

sub make_lines {
    my ($self) = @_;
    my $type = $self->{type} =~ /^(ulid|uuidv7)$/ && chance(0.3) ? 'uuid' : $self->{type};
    my @bounds = chance(0.65) ? ($self->range_bounds('id'), chance(0.5) ? 'DEFAULT' : ()) : ();
    my $class = $type eq 'uuid' && $self->{type} eq 'uuid' && chance(0.3) ? 'uuid_v7_last_ops' : '';
    $self->add("CREATE TABLE lines (m int, t_id $type)" . (@bounds ? " PARTITION BY RANGE (t_id $class)" : ''));
    $self->add("CREATE TABLE lines_$_ PARTITION OF lines " . ($bounds[$_] eq 'DEFAULT' ? '' : 'FOR VALUES ') . $bounds[$_]) for 0 .. $#bounds;
    return $self->add(<<~'SQL');
        CREATE INDEX ON lines (t_id, m);
        DO $$ DECLARE r given; BEGIN
            FOR r IN SELECT * FROM given WHERE n % 5 > 0 LOOP
                BEGIN INSERT INTO lines VALUES (r.n, r.id); EXCEPTION WHEN check_violation THEN END;
            END LOOP;
        END $$
        SQL
}

sub make_heads {
    my ($self) = @_;
    my $at = $self->is_tied ? 'written' : $self->{storage} eq 'STORED' ? 'at' : "($self->{time})::$self->{time_type}";
    my $columns = $self->{storage} eq 'STORED' ? ", at $self->{time_type} GENERATED ALWAYS AS ($self->{time}) STORED" : '';
    return $self->add("CREATE TABLE head_rows (LIKE given $columns); INSERT INTO head_rows SELECT * FROM given WHERE n % 3 > 0;"
          . "CREATE INDEX ON head_rows (id); CREATE VIEW heads AS SELECT n, tenant, k, id, $at AS at, $from_n FROM head_rows");
}

sub make_view {
    my ($self) = @_;
    my $top = $self->{branch} && chance(0.1) ? $self->{branch} : $self->{top};
    $self->{under_view} = $top;
    my $at = $self->{storage} ? 'at' : "($self->{time})::$self->{time_type}";
    my $rows = "SELECT n, tenant, k, id, $at AS at, name, address, flag FROM";
    my $kind = $self->{is_tricky} ? 'simple' : pick(qw(simple simple simple simple barrier policy union));
    $self->{is_writable} = $kind =~ /simple|policy/ && !$self->{has_foreign_table};
    if ($kind eq 'policy') {
        my $policy = pick("n::text !~ '7'", 'id IS NOT NULL', "($at > " . $self->some_time . " OR $at < " . $self->some_time . ')', "$at >= " . $self->some_time);
        $self->add("ALTER TABLE $top ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON $top USING ($policy)");
    }
    $self->add($kind eq 'barrier' ? "CREATE VIEW guard WITH (security_barrier) AS SELECT * FROM $top WHERE n::text !~ '7'; CREATE VIEW t AS $rows guard"
        : $kind eq 'union' ? "CREATE VIEW t AS $rows $top UNION ALL SELECT -n, tenant, k, id::$self->{column}, " . $self->some_time . "::$self->{time_type}, $from_n FROM given"
          . ($self->{has_domain_check} ? ' WHERE false' : '')
        : "CREATE VIEW t AS $rows $top");
    my $probes = join ', ', map { "($_, " . pick((time_at($self->{base} + pick(offsets), $self->edge)) x 8, 'NULL', q{'infinity'}) . '::timestamptz, ' . $self->any_id . ')' } 1 .. 8;
    $self->add("ALTER VIEW t OWNER TO reader; CREATE TABLE probes (j, moment, last) AS VALUES $probes");
    $self->add('CREATE TABLE repeats AS SELECT moment FROM probes, generate_series(1, 20) WHERE j <= 2');
    return $self->add(pick('VACUUM ANALYZE', 'VACUUM ANALYZE', 'ANALYZE', 'VACUUM') . " $self->{top}, lines, head_rows, probes, repeats, "
          . join ', ', grep { !$self->is_foreign($_) } @{ $self->{leaves} }, 'given');
}

1;
