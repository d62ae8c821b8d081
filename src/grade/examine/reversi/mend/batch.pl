# Runs edited copies of a program, each in a forked child, which is much quicker than a new Perl.
# It reads its plan from standard input, and writes one line for each run: how it ended, then what
# it printed, with the line ends changed to \037.
#
#   F LENGTH NAME           write the next LENGTH bytes to the file NAME
#   R LENGTH SEED STEPS     run the program, with the next LENGTH bytes as its input
#   T LENGTH SEED STEPS     the same, and it also prints each line of code that it reaches
use strict;
use warnings;
use parent      ();
use PerlIO::via ();

my $MOST_OUTPUT  = 60_000;
my $OUT_OF_STEPS = 77;
my %reached;

# The program counts its steps down, and calls this when none is left.
sub Outflank::stop { exit $OUT_OF_STEPS }

sub DB::DB {
    my ( undef, $file, $line ) = caller;
    syswrite STDOUT, "\0at $line $file\n" unless $reached{"$line $file"}++;
    return;
}

sub put {
    my ( $name, $text ) = @_;
    open my $file, '>', $name or die "cannot write $name: $!";
    print {$file} $text;
    close $file or die "cannot write $name: $!";
    return;
}

sub play {
    my ( $verb, $seed, $steps ) = @_;
    open STDIN,  '<', 'grader/input'  or die "cannot read the input: $!";
    open STDOUT, '>', 'grader/output' or die "cannot write the output: $!";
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
    open my $output, '<', 'grader/output' or die "cannot read the output: $!";
    read $output, my $printed, $MOST_OUTPUT;
    close $output or die "cannot close the output: $!";
    print "$end ", $printed =~ tr/\n/\037/r, "\n";
}
