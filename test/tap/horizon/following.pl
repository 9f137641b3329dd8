# The recipes of docs/following.md, as written, beside writers that commit late.
use strict;
use warnings;

use FakeClock;
use Manual 'code_blocks';
use Servers qw(start_server start_standby query error_of send_query wait_for_waiters);
use Test::More;
use Traffic;

sub recipe { my ($heading) = @_; return code_blocks('docs/following.md', 'sql', $heading) }
my $node = start_server('following', init => { allows_streaming => 1 }, conf => 'synchronous_commit = off');
my ($table) = (recipe())[0] =~ /\A(.*?)^INSERT/ms;
my ($horizons, $store, $read) = recipe('Reading on a standby');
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
    return is_deeply(\@seen, [split /\n/, query($node, 'SELECT arrival FROM outbox ORDER BY arrival; TRUNCATE outbox')], "$name: each row is read once");
}

my ($on_primary, $on_standby) = map { $_->background_psql('postgres') } $node, $standby;
follows_all('on a standby', sprintf($late, 'DEFAULT'),
    sub { $on_primary->query_safe($store); $on_standby->query_safe($read =~ s/set last .*/set last $_[0]/r) },
    sub { query($node, "SET synchronous_commit = on; $store"); $node->wait_for_catchup($standby) });

# The writer has drawn both ids up to 600 ms ago.
my $old_id = q{gen_uuidv7(now() - random() * interval '600 ms')};
my ($horizon) = (recipe())[0] =~ /^(CALL.*)/m;
follows_all("the clients' ids", $late =~ s/INSERT.*/INSERT INTO outbox (id, arrival) VALUES ($old_id, $old_id);/r,
    sub { $on_primary->query_safe("$horizon\nSELECT arrival FROM outbox WHERE arrival > '$_[0]' AND arrival < :'next_id' ORDER BY 1;") }, sub { });
$_->quit for $on_primary, $on_standby;

my $clock = FakeClock->new('+1h');
my $stepped = start_server('stepped', clock => $clock);
query($stepped, join '', (recipe())[0], recipe('A consumer'));
$clock->set('+0');
like(error_of($stepped, q{INSERT INTO outbox (body) VALUES ('new'); CALL consume()}), qr/the clock has gone back/, 'the consumer notices a clock that was corrected');
query($stepped, q{UPDATE consumers SET position = uuidv7_floor(now() - interval '1 min'); CALL consume()});
$stepped->stop;
$clock->set('-9');
$clock->start($stepped);
like(error_of($stepped, 'CALL consume()'), qr/the clock has gone back/, 'and a short step across a restart');

done_testing();
