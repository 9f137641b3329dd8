# Makes up queries on a schema from RandomSchemas. Seed it with srand. Each function gives one query,
# whose answer does not depend on its plan. It may have the parameters $1 to $3.
package RandomQueries;

use strict;
use warnings;

use Exporter 'import';
use RandomConditions qw(correlated moment subquery operator zone bucket by_calendar cursor by_leading_column condition);
use RandomValues qw(pick chance);

our @EXPORT_OK = qw(any_rows plain_query next_page chain_of_joins run_for_each_row join_with_repeats);

sub any_rows { my ($query) = @_; return "SELECT count(*), sum(hashtext(r::text)) FROM ($query) AS r" }

sub on_one_table {
    my ($where, $order) = @_;
    my $bucket = bucket;
    return (any_rows("SELECT n FROM t WHERE $where"), any_rows("SELECT n FROM t WHERE tenant = 1 AND $where"),
        "SELECT count(*) FROM t WHERE $where", "SELECT count(*) FROM t WHERE tenant = 1 AND $where",
        (map { "SELECT count(*) FROM t WHERE $_ AND t.at " . pick(operator . ' ' . moment, 'NOT BETWEEN ' . moment . ' AND ' . moment) }
            'tenant = ' . int rand 4, pick('true', 'id = id', 'id IS NOT NULL')),
        any_rows("SELECT n, $where FROM t WHERE tenant = 1"),
        "SELECT at FROM t WHERE $where ORDER BY t.at $order LIMIT 7", "SELECT at FROM t ORDER BY t.at $order LIMIT 7",
        "SELECT at, id FROM t WHERE $where ORDER BY t.at $order, id $order LIMIT 7",
        "SELECT at, id FROM t WHERE tenant " . pick('= 1', 'IN (1, 2)') . " AND $where ORDER BY t.at $order, id " . pick('', 'DESC') . ' LIMIT 7',
        "SELECT at, n FROM t WHERE tenant = 2 ORDER BY t.at $order, n LIMIT 7",
        "SELECT * FROM t WHERE at IS NOT NULL ORDER BY t.at $order, " . pick("id $order, n", 'id, n', 'k, n', 'n') . ' LIMIT 300',
        "SELECT $bucket, count(*) FROM t WHERE " . pick($where, 'true') . " GROUP BY 1 ORDER BY 1 $order LIMIT 50",
        "SELECT $bucket, " . pick('at', 'id', 'k', bucket) . " FROM t WHERE " . pick($where, 'true') . " ORDER BY 1 $order, 2 $order LIMIT 50",
        "SELECT min(at), max(at) FROM t WHERE $where",
        any_rows("SELECT n, rank() OVER (PARTITION BY tenant ORDER BY t.at $order) FROM t WHERE $where"),
        any_rows("SELECT at, count(*) FROM t WHERE $where GROUP BY " . pick('at', 'ROLLUP (at)')));
}

sub joined_by_time {
    my ($where, $order, $join) = @_;
    my $on = pick('t.at ' . operator . ' p.moment', q{t.at BETWEEN p.moment AND p.moment + interval '1 s'}, by_calendar('p.moment'), cursor('p.moment', 'p.last'));
    return (any_rows("SELECT p.j, n FROM probes p $join t ON $on AND $where"),
        any_rows("SELECT p.j, n FROM probes p $join t ON $on WHERE $where OR n IS NULL"),
        "SELECT count(*) FROM probes p $join t ON t.at >= p.moment AND t.at < p.moment + interval '1 hour' AND t.at > " . moment,
        "SELECT count(*), count(tenant) FROM probes p $join t ON $on AND t.tenant = p.j % 3",
        any_rows('SELECT p.j, n FROM probes p ' . pick('FULL', 'LEFT') . " JOIN t ON t.n = p.j * 9 WHERE $where"),
        any_rows("SELECT t.n, u.n FROM t $join t AS u ON t.at " . operator . " u.at AND u.n % 30 = 0 WHERE $where"),
        any_rows('SELECT j FROM probes p WHERE ' . pick('', 'NOT') . " EXISTS (SELECT FROM t WHERE $on AND $where)"),
        any_rows("SELECT j, (SELECT at FROM t WHERE $on ORDER BY t.at $order LIMIT 1) FROM probes p"),
        any_rows("SELECT j, n, seen FROM probes p LEFT JOIN LATERAL (SELECT *, coalesce(p.moment, t.at) AS seen FROM t) AS t ON $on WHERE t.at >= seen OR n IS NULL"),
        any_rows("SELECT j, at FROM probes p, LATERAL (SELECT at FROM t WHERE $on ORDER BY t.at $order LIMIT 2) AS latest"));
}

sub joined_by_id {
    my ($schema, $where, $join) = @_;
    my ($not, $on_lines) = (pick('', 'NOT'), 'l.t_id ' . operator . ' ' . $schema->some_id);
    return map { any_rows($_) } "SELECT n, m FROM t $join lines l ON t_id = id WHERE $where", "SELECT n, m FROM t $join lines l ON t_id = id AND $where",
      "SELECT n, m FROM (SELECT * FROM t WHERE $where) AS t " . pick($join, 'FULL JOIN') . ' lines l ON t_id = id',
      "SELECT n, m FROM t " . pick($join, 'FULL JOIN') . " (SELECT * FROM lines l WHERE $on_lines) AS l ON t_id = id",
      "SELECT n FROM t WHERE $where AND $not EXISTS (SELECT FROM lines WHERE t_id = id)",
      "SELECT m FROM lines WHERE $not EXISTS (SELECT FROM t WHERE t_id = id AND $where)",
      "SELECT t.n, m, u.n FROM t $join (lines l " . pick($join, 'FULL JOIN') . " t AS u ON u.id = t_id AND u.k = 1) ON t_id = t.id WHERE $where",
      "SELECT j, n, m FROM probes p LEFT JOIN (t $join lines l ON t_id = id AND $where) ON n % 8 = j",
      "SELECT j, n FROM probes p $join t ON t.id " . pick('=', '=', operator) . ' p.last', "SELECT m, n FROM lines $join t ON t_id = id WHERE m % 9 = 1",
      "SELECT j, (SELECT sum(m) FROM t $join lines l ON t_id = id WHERE t.at " . operator . ' p.moment) FROM probes p';
}

sub plain_query {
    my ($schema) = @_;
    my ($where, $order, $join) = (condition(0), pick('', 'DESC', 'DESC', 'NULLS FIRST', 'DESC NULLS LAST'), pick('JOIN', 'JOIN', 'LEFT JOIN', 'RIGHT JOIN'));
    return pick(on_one_table($where, $order), joined_by_time($where, $order, $join), joined_by_id($schema, $where, $join));
}

# A page in the order of an index that has other columns before the id.
sub next_page {
    my ($leading, $where) = by_leading_column;
    my $order = pick('', ' DESC');
    my $columns = pick(("$leading, at") x 3, "$leading, at, id", 'at');
    $where = "($where) AND " . pick('true', 'true', 't.at IS NOT NULL', condition(1));
    my $page = "SELECT $columns FROM t WHERE $where ORDER BY " . ($columns =~ s/(\w+)/t.$1$order/gr) . ' LIMIT ' . pick(2, 30);
    return chance(0.85) ? $page : "SELECT count(*) FROM heads WHERE at NOT IN (SELECT at FROM ($page) AS page)";
}

# Three or four tables that share their ids, of which only the first has a condition on them.
sub chain_of_joins {
    my @tables = (pick('heads', 'heads', 't') . ' AS t');
    my @others = (['t', 'id', 'n'], ['lines', 't_id', 'm'], ['heads', 'id', 'n']);
    my @where = pick(condition(1), map { "t.$_->[0] " . pick(qw(< <= >= >)) . ' ' . subquery($_->[1]) } ([qw(at moment)]) x 3, [qw(id last)]);
    my ($last, @columns) = ('t.id', 't.n');
    for my $alias (map { "u$_" } 1 .. pick(2, 3)) {
        my ($table, $id, $number) = @{ pick(@others, $others[1]) };
        my $on = "$alias.$id = " . pick('t.id', $last) . (chance(0.4) ? " AND $alias.$number % 3 > 0" : '');
        if (chance(0.35)) {
            push @where, pick('', '', 'NOT ') . "EXISTS (SELECT FROM $table AS $alias WHERE $on)";
            next;
        }
        push @tables, pick('JOIN', 'JOIN', 'LEFT JOIN') . " $table AS $alias ON $on";
        push @columns, "$alias.$number";
        $last = "$alias.$id";
    }
    return any_rows('SELECT ' . join(', ', @columns) . " FROM @tables WHERE " . join ' AND ', @where);
}

# The plan of the inner query is started again for each outer row, with other values in its bounds.
sub run_for_each_row {
    my ($schema) = @_;
    my $inner = correlated(sub { chance(0.5) ? chain_of_joins : plain_query($schema) });
    return any_rows(pick("SELECT g.j, (SELECT sum(hashtext(s::text)) FROM ($inner) AS s) FROM probes g",
        "SELECT g.j, s::text FROM probes g, LATERAL (SELECT * FROM ($inner) AS i OFFSET 0) AS s"));
}

# The same, with a join that invites Memoize. Its key often stays while the outer row's values change.
sub join_with_repeats {
    my $from = pick(q{r.moment + g.j * interval '0'}, q{r.moment + g.j / 4 * interval '1 s'}, 'greatest(r.moment, g.moment)');
    my $zone = '(ARRAY[' . zone() . ', ' . zone() . '])[g.j / 5 + 1]';
    my $on = pick("t.at BETWEEN $from AND $from + interval '1 s'", 't.at ' . operator . " $from", "(t.at AT TIME ZONE $zone)::date = r.moment::date");
    return any_rows('SELECT g.j, (SELECT sum(n) FROM repeats r ' . pick('JOIN', 'LEFT JOIN') . " t ON $on AND t.k = g.j % 4) FROM probes g");
}

1;
