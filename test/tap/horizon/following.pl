# The recipes of docs/following.md, as written, beside writers that commit late.
use strict;
use warnings;

use Manual 'code_blocks';
use Servers qw(start_server start_standby query error_of send_query wait_for_waiters);
use Test::More;
use Traffic;

sub recipe { my ($heading) = @_; return code_blocks('docs/following.md', 'sql', $heading) }
my $node = start_server('following', init => { allows_streaming => 1 }, conf => 'synchronous_commit = off');
my ($table) = (recipe())[0] =~ /(CREATE TABLE.*)/;
my ($horizons, $store, $read) = recipe('Reading on a standby');
my ($trigger, $behind) = map { s/1 minute/300 ms/r } recipe('Ids that clients make');
query($node, "$table $horizons");
my $standby = start_standby($node);
my $late = "\\set delay random(0, 20)\nBEGIN;\nINSERT INTO outbox (id) VALUES (%s);\n\\sleep :delay ms\nCOMMIT;";

# Calls poll(last) for the ids after that one, until the writers have stopped and it has all that it can get.
sub follows_all {
    my ($name, $script, $poll, $settle) = @_;
    my ($traffic, $last, @seen) = (Traffic->start($node, 8, $script), '0' x 32);
    my $step = sub { my @ids = $poll->($last) =~ /^([\w-]{36})/gm; push @seen, @ids; $last = $ids[-1] // $last; return scalar @ids };
    $step->() until @seen > 600;
    $traffic->none_failed("$name: the writers have finished");
    $settle->();
    1 while $step->();
    return is_deeply(\@seen, [split /\n/, query($node, 'SELECT id FROM outbox ORDER BY id; TRUNCATE outbox')], "$name: each row is read once");
}

my ($on_primary, $on_standby) = map { $_->background_psql('postgres') } $node, $standby;
follows_all('on a standby', sprintf($late, 'DEFAULT'),
    sub { $on_primary->query_safe($store); $on_standby->query_safe($read =~ s/set last .*/set last $_[0]/r) },
    sub { query($node, "SET synchronous_commit = on; $store"); $node->wait_for_catchup($standby) });

# The client has drawn its id up to 600 ms ago. If that is refused, it gives the row up.
query($node, $trigger . <<~'SQL');
    CREATE SEQUENCE refusals;
    CREATE PROCEDURE send(id uuid) LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO outbox VALUES (id);
    EXCEPTION WHEN check_violation THEN PERFORM nextval('refusals'); END $$;
    SQL
follows_all("the clients' ids", $late =~ s/INSERT.*/CALL send(gen_uuidv7(now() - random() * interval '600 ms'));/r,
    sub { $on_primary->query_safe("${behind}SELECT id FROM outbox WHERE id > '$_[0]' AND id < :'next_id' ORDER BY id;") },
    sub { query($node, 'SELECT pg_sleep(0.31)') });
cmp_ok(query($node, 'SELECT last_value FROM refusals'), '>', 100, 'and the trigger has refused the others');
$_->quit for $on_primary, $on_standby;

done_testing();
