# Which values go into a bound, and that none of them makes a query fail.
use strict;
use warnings;

use Gate qw(start_gate_server plan_of uses_key is_pruned same_as_off);
use Servers qw(query error_of);
use Test::More;

my $node = start_gate_server('operands');
query($node, <<~'SQL');
    CREATE DOMAIN not_zero AS int CHECK (VALUE <> 0);
    CREATE TYPE span AS (since timestamptz);
    CREATE FUNCTION cutoff(n int) RETURNS timestamptz STABLE LANGUAGE plpgsql AS $$ BEGIN RETURN timestamptz '2026-03-01' + interval '1 s' / n; END $$;
    CREATE FUNCTION timezone(n int) RETURNS timestamptz STABLE LANGUAGE plpgsql AS $$ BEGIN RETURN cutoff(n); END $$;
    CREATE FUNCTION cutoff(m int, n int) RETURNS timestamptz STABLE LANGUAGE plpgsql AS $$ BEGIN RETURN cutoff(n); END $$;
    CREATE OPERATOR + (FUNCTION = cutoff, LEFTARG = int, RIGHTARG = int);
    SQL

sub prepared {
    my ($sql) = @_;
    return "SET plan_cache_mode = force_generic_plan; PREPARE p(timestamptz, int, text, span, date) AS $sql;";
}
my $run = q{EXECUTE p('2026-03-01', 0, '', ROW('2026-03-01'), '2026-03-01')};

for my $value ('$1', '$5', '$5 + $2', q{$1 - interval '1 day' * $2}, '$1 + make_interval(days => $2)', 'to_timestamp(1772323200 + $2 / 1000.0)',
    q{date_trunc('day', $1) AT TIME ZONE 'UTC'}, 'coalesce($1, now())', 'greatest($1, $5)', '($4).since', 'cutoff(1)', q{now()::text::timestamptz},
    q{(SELECT max(t) FROM moments)})
{
    ok(uses_key($run, prepared("SELECT FROM orders WHERE at >= $value")), "$value is a bound");
}
ok(!uses_key($run, prepared(q{SELECT FROM orders WHERE (at AT TIME ZONE ($3 || 'UTC'))::date = $5})), 'a zone that is worked out from a parameter is not');
ok(uses_key($run =~ s/''/'UTC'/r, prepared(q{SELECT FROM orders WHERE (at AT TIME ZONE $3)::date = $5})), 'but a zone that is a parameter is');

# Each of these values fails for the arguments given, and its guard keeps it from them.
for my $value ('$3::timestamptz', q{$1 - ($3 || ' days')::interval}, q{$1 + interval '1 s' / $2}, q{$1 AT TIME ZONE $3}, q{date_trunc($3, $1)},
    'make_date(2026, $2, 1)', 'cutoff($2)', 'timezone($2)', '($2 OPERATOR(public.+) $2)', '$5 + $2::not_zero', 'coalesce(cutoff($2), $1)')
{
    same_as_off(prepared("SELECT count(*) FROM events WHERE \$2 <> 0 AND at >= $value") . $run, 0, "$value stays behind an AND");
    same_as_off(prepared("SELECT count(*) FROM events WHERE \$2 = 0 AND at < '2026-01-02' OR \$2 <> 0 AND at >= $value") . $run, 24, 'and behind an OR');
}
same_as_off(prepared(q{SELECT count(*) FROM events WHERE $3 = '' OR at >= $3::timestamptz}) . $run, 2160, 'an empty parameter can stand for no filter');
same_as_off(prepared(q{SELECT count(*) FROM orders WHERE at < '2026-01-02' OR $3 <> '' AND at > $1 AND id > $3::ulid}) . $run, 24,
    "the other parts of an OR's arm are checked too");
same_as_off(q{SET enable_seqscan = off; SET enable_material = off;
    SELECT count(*) FROM moments m, orders WHERE m.k = 1 AND at < t - interval '68 days' OR m.k <> 1 AND at > cutoff(m.k - 1)}, 1, "so is a join's value");
ok(uses_key($run, prepared(q{SELECT FROM orders WHERE at < '2026-01-02' OR at > $1 AND k > length($3)})), 'an OR keeps the bounds that pass');
ok(uses_key(q{SELECT FROM moments, orders WHERE at > t + interval '1 day'}), "another table's column is a bound for a join");
ok(is_pruned('events_p20260201', q{SELECT FROM moments m, events WHERE at < '2026-01-02' AND m.k = 2 OR at > '2026-03-02' AND m.k = 1}),
    'an OR that names another table prunes');

is(query($node, <<~'SQL'), "1\n2160\n1\n4320", 'a volatile value is worked out once for each row');
    CREATE SEQUENCE calls; SET enable_seqscan = off;
    SELECT count(*) FROM (SELECT FROM orders WHERE at <= timestamptz '2026-01-01' + nextval('calls') * interval '0' ORDER BY at) AS sorted;
    SELECT currval('calls');
    SELECT count(*) FROM (SELECT FROM orders WHERE at = timestamptz '2026-01-05' + nextval('calls') * interval '0' ORDER BY at) AS sorted;
    SELECT currval('calls');
    SQL
same_as_off(q{SET enable_seqscan = off; SELECT count(*) FROM orders o WHERE at < '2026-01-02' OR at > '2026-03-31' AND k IN (SELECT r FROM reports WHERE r = o.k)},
    24 + 16, 'a subquery in an arm is left to the original');
ok(!uses_key(q{SELECT FROM orders WHERE at = CASE WHEN 1 IN (SELECT r FROM reports) THEN timestamptz '2026-01-02' END}), 'a subplan is no known kind of value');
unlike(plan_of(q{SELECT FROM orders WHERE at < '2026-01-02' OR at > '2026-03-31' AND EXISTS (SELECT FROM reports WHERE r > k) ORDER BY at},
    'SET enable_sort = off;'), qr/id >=.*SubPlan/, "and is not copied from an OR's arm");

# The function's notice shows each time that the statement is planned.
query($node, <<~'SQL');
    CREATE ROLE reader; GRANT SELECT ON events, orders TO reader;
    CREATE FUNCTION planned() RETURNS boolean IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN RAISE NOTICE 'planned'; RETURN true; END $$;
    SQL
my $as_both = q{PREPARE q AS SELECT count(*) FROM events WHERE at >= date '2026-03-31' AND planned(); EXECUTE q; SET ROLE reader; EXECUTE q};
is(scalar(() = error_of($node, $as_both) =~ /NOTICE/g), 1, 'one plan serves every role');
query($node, 'REVOKE EXECUTE ON FUNCTION ulid_first_from FROM PUBLIC');
same_as_off("SET client_min_messages = warning; $as_both", "24\n24", 'but not a role that may not call a function in its bounds');
ok(uses_key(q{SELECT FROM orders WHERE at >= date '2026-03-31'}), 'while one that may still gets them');

done_testing();
