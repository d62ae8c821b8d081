# Runs edited copies of a program, each in a forked child, which is much quicker than a new Perl.
# It reads its plan from standard input, and writes one line for each run: how it ended, notes on
# what it ran, and what it printed, with the line ends changed to \037.
#
#   F LENGTH NAME           write the next LENGTH bytes to the file NAME
#   R LENGTH SEED STEPS     run the program, with the next LENGTH bytes as its input
#   T LENGTH SEED STEPS     the same, and it also prints the turns in which each line of code is run
use strict;
use warnings;
use parent      ();
use PerlIO::via ();

my $MOST_OUTPUT  = 60_000;
my $OUT_OF_STEPS = 77;
my ( %reached, $NOTES );

# The program counts its steps down, and calls this when none is left.
sub Outflank::stop {
    my ( undef, $file, $line ) = caller;
    syswrite $NOTES, "\0stopped $line $file\n";
    exit $OUT_OF_STEPS;
}

sub DB::DB {
    my ( undef, $file, $line ) = caller;
    $reached{"$line $file"}{ $Outflank::lines_read // 0 } = 1;
    return;
}

END {
    if ( defined $Outflank::steps ) {
        $DB::trace = 0;
        syswrite $NOTES, "\0left $Outflank::steps\n";
        syswrite $NOTES, "\0at @{[ keys %{ $reached{$_} } ]},$_\n" for keys %reached;
    }
}

sub put {
    my ( $name, $text ) = @_;
    open my $file, '>', $name or die "cannot write $name: $!";
    print {$file} $text;
    close $file or die "cannot write $name: $!";
    return;
}

sub start_of {
    my ($name) = @_;
    open my $file, '<', $name or die "cannot read $name: $!";
    read $file, my $text, $MOST_OUTPUT;
    close $file or die "cannot close $name: $!";
    return $text;
}

sub play {
    my ( $verb, $seed, $steps ) = @_;
    open STDIN,  '<', 'grader/input'  or die "cannot read the input: $!";
    open STDOUT, '>', 'grader/output' or die "cannot write the output: $!";
    open $NOTES, '>', 'grader/notes'  or die "cannot write the notes: $!";
    open STDERR, '>', '/dev/null'     or die "cannot silence errors: $!";
    local @ENV{qw(OUTFLANK_SEED OUTFLANK_FIXED_SEED OUTFLANK_SCRIPTED)} = ( $seed, 'none', 1 );
    require Outflank;
    $Outflank::steps = $steps;
    ( $^P, $DB::trace ) = ( 0x02, 1 ) if $verb eq 'T';
    do './reversi.pl';
    print "\0died $@" if $@;
    exit( $@ ? 1 : 0 );
}

my $plan = do { local $/ = undef; <STDIN> };
local $| = 1;
while ( $plan =~ /\G([FRT]) (\d+) (.*)\n/gc ) {
    my ( $verb, $length, $rest ) = ( $1, $2, $3 );
    put( $verb eq 'F' ? $rest : 'grader/input', substr $plan, pos $plan, $length );
    pos($plan) += $length;
    next if $verb eq 'F';

    my $child = fork // die "cannot fork: $!";
    play( $verb, split / /, $rest ) if $child == 0;
    waitpid $child, 0;
    my $end = $? == 0 ? 'exit' : $? & 127 || $? >> 8 == $OUT_OF_STEPS ? 'stop' : 'fail';
    print "$end ", ( start_of('grader/notes') . "\0printed " . start_of('grader/output') ) =~ tr/\n/\037/r, "\n";
}
