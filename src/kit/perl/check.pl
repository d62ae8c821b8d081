#!/usr/bin/perl
# Checks reversi.pl by playing games with it. Run `perl check.pl`. You need not read or change this file.
use strict;
use warnings;
use File::Temp qw(tempfile);
use FindBin;

my $START = ( '.' x 27 ) . 'OX......XO' . ( '.' x 27 );
my $MOST_LINES = 20_000;
my ( @games, %is_free );

# What the program prints when these lines are typed, until it has shown so many boards.
sub printed {
    my ( $typed, $boards ) = @_;
    my ( $input, $name ) = tempfile( UNLINK => 1 );
    print {$input} map { "$_\n" } @$typed;
    close $input;
    open STDIN, '<', $name or die "cannot read $name: $!\n";
    my $id = open my $output, '-|', $^X, '-I.', 'reversi.pl' or die "cannot start Perl: $!\n";
    my @lines = read_up_to( $output, $boards );
    kill 'KILL', $id;
    close $output;
    return join '', @lines;
}

sub read_up_to {
    my ( $output, $boards ) = @_;
    my ( $rows, @lines ) = (0);
    while ( $rows <= 8 * $boards && @lines < $MOST_LINES && defined( my $line = <$output> ) ) {
        push @lines, $line;
        $rows++ if $line =~ /^\s*[0-7](?:\s*[.XO]){8}\s*$/;
    }
    return @lines;
}

# Each board that was printed, with the text before and after it.
sub boards_in {
    my ($text) = @_;
    my @parts = split /((?:^[ \t]*[0-7](?:[ \t]*[.XO]){8}[ \t\r]*\n){8})/m, $text, -1;
    return map { { before => $parts[ 2 * $_ ], board => $parts[ 2 * $_ + 1 ] =~ tr/.XO//cdr, after => $parts[ 2 * $_ + 2 ] } }
      0 .. int( @parts / 2 ) - 1;
}

sub side_by_side {
    my @boards = @_;
    my @drawn = map { drawing(@$_) } grep { defined $_->[1] } @boards;
    return join '', map { row( $_, @drawn ) } 0 .. 9;
}

sub drawing {
    my ( $title, $board ) = @_;
    return [ "  $title", '  0 1 2 3 4 5 6 7', map { join ' ', $_, split //, substr $board, 8 * $_, 8 } 0 .. 7 ];
}

sub row {
    my ( $n, @drawn ) = @_;
    return '    ' . join( '', map { sprintf '%-22s', $_->[$n] } @drawn ) . "\n";
}

# What is wrong with the board after one turn, and with the words round it.
sub fault_in {
    my ( $turn, $before, $shown ) = @_;
    my @allowed = @{ $turn->{boards} };
    if ( !$shown || !grep { $_ eq $shown->{board} } @allowed ) {
        my $what = $shown ? 'the board is wrong' : 'no board is printed';
        my $title = @allowed > 1 ? 'one right answer' : 'expected';
        return "$what\n" . side_by_side( [ before => $before ], [ $title => $allowed[0] ], [ yours => $shown && $shown->{board} ] );
    }
    return '' if $is_free{printing};
    for my $symbol ( 'X', 'O' ) {
        my $count = () = $shown->{board} =~ /$symbol/g;
        return "the board is not followed by `Player $symbol: $count`\n" if $shown->{after} !~ /Player\s*$symbol\s*:\s*$count\b/;
    }
    my @said = $shown->{before} =~ /places to row (-?\d+),? col (-?\d+)/;
    return "it says that row $said[0], col $said[1] was played\n" if @said && $turn->{typed} && "@said" ne $turn->{typed};
    return '';
}

# The first thing that goes wrong in a game, or nothing.
sub fault_of {
    my ($game) = @_;
    my @turns = ( { boards => [$START] }, @{ $game->{turns} } );
    my @typed = ( @{ $game->{players} }, map { $_->{typed} // () } @turns );
    my @shown = boards_in( printed( [ @typed, ('-1 -1') x 64 ], scalar @turns ) );
    for my $n ( 0 .. $#turns ) {
        my $fault = fault_in( $turns[$n], $n ? $shown[ $n - 1 ]{board} : undef, $shown[$n] ) or next;
        my @so_far = ( @{ $game->{players} }, map { $_->{typed} // () } @turns[ 0 .. $n ] );
        return 'Type these, each on a line of its own: ' . join( ', ', @so_far ) . "\n    Then $fault";
    }
    my $verdict = $game->{end} // return '';
    return '' if $shown[$#turns]{after} =~ /\Q$verdict\E/;
    return 'Type these, each on a line of its own: ' . join( ', ', @typed ) . "\n    Then the game should end with `$verdict`\n";
}

while ( my $line = <DATA> ) {
    my ( $kind, $first, @rest ) = split ' ', $line or next;
    $is_free{$first} = 1 if $kind eq 'free';
    push @games, { players => [ $first, @rest ], turns => [] } if $kind eq 'game';
    push @{ $games[-1]{turns} }, { typed => $first eq '-' ? undef : $first =~ tr/,/ /r, boards => \@rest } if $kind eq 'turn';
    $games[-1]{end} = "$first @rest" if $kind eq 'end';
}

chdir $FindBin::Bin or die "cannot go to $FindBin::Bin: $!\n";
STDOUT->autoflush(1);
my ( $passed, $failed ) = ( 0, 0 );
for my $game (@games) {
    my $moves = join ', ', @{ $game->{players} }, map { $_->{typed} // () } @{ $game->{turns} };
    printf "\r%-79.79s\r", "Typing $moves";
    my $fault = fault_of($game);
    printf "\r%79s\r", '';
    if ($fault) {
        # The games get longer, and the later ones would only fail in the same way.
        print "FAIL\n    $fault";
        $failed++;
        last;
    }
    $passed++;
}
print "$passed passed, $failed failed\n";
exit $failed;

__DATA__
@CASES@
