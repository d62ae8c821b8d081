#!/usr/bin/perl
# Checks reversi.pl by playing games with it. Run `perl check.pl`. You need not read or change this file.
use strict;
use warnings;
use File::Temp qw(tempdir);
use FindBin;
use IPC::Open3 qw(open3);
use List::Util qw(any first max min minstr sum);

my $START = ( '.' x 27 ) . 'OX......XO' . ( '.' x 27 );
my $WAITS = "\0reading\0";
my $ENDS = 'A game ends at a full board, or at two passes in a row, and at nothing else.';
my $BY_CHANCE = 'If your computer chooses by chance, the game below may go another way.';
my $MOST_BYTES = 4_000_000;
my $scratch = tempdir( CLEANUP => 1 );

# What check.txt holds: each turn's right board and the reason for it, and no rule.
my ( @games, @against, %position, %words, %is_free );

sub read_data {
    open my $file, '<', 'check.txt' or die "cannot read check.txt, which belongs beside check.pl: $!\n";
    my @lines = readline $file;
    close $file;
    my $latest;
    while ( ( my $line = shift @lines ) !~ /^watcher/ ) {
        my ( $kind, @fields ) = split /[|]/, $line =~ s/\s+$//r, -1;
        my %keep = (
            game => sub { push @games, { turns => [] } },
            turn => sub { push @{ $games[-1]{turns} }, $latest = named( \@fields, qw(typed board letters early) ) },
            like => sub { push @{ $latest->{like}{ $fields[0] } }, $fields[1] },
            end  => sub { $games[-1]{end} = named( \@fields, qw(verdict goes_on names) ) },
            against  => sub { push @against, named( \@fields, qw(players first) ) },
            position => sub { $position{ $fields[0] } = $latest = named( \@fields, qw(name typed board) ) },
            reply    => sub { push @{ $latest->{replies} }, named( \@fields, qw(cell board mobility next) ) },
            free     => sub { $is_free{ $fields[0] } = 1 },
        );
        $keep{$kind} ? $keep{$kind}->() : ( $words{ $kind =~ s/^words //r } = $fields[0] );
    }
    open my $watcher, '>', "$scratch/Outflank.pm" or die "cannot write in $scratch: $!\n";
    print {$watcher} @lines;
    close $watcher;
    return;
}

sub named {
    my ( $fields, @names ) = @_;
    my %fields = ( why => [ @$fields[ @names .. $#$fields ] ] );
    @fields{@names} = @$fields;
    return \%fields;
}

# ---------- Running your program ----------

sub slurp {
    my ($name) = @_;
    open my $file, '<', $name or return '';
    read $file, my $text, 100_000;
    close $file;
    return $text;
}

# Starts Perl on reversi.pl, with what it says on standard error kept in a file.
sub start {
    my (@switches) = @_;
    push @switches, "-$1" if slurp('reversi.pl') =~ /\A\W*#!.*perl.*\s-\w*([Tt])/;
    my ( $input, $output );
    open my $errors, '>', "$scratch/errors" or die "cannot write in $scratch: $!\n";
    my $id = open3( $input, $output, '>&' . fileno $errors, $^X, '-I.', @switches, 'reversi.pl' );
    close $errors;
    return { id => $id, input => $input, output => $output, typed => [] };
}

sub stop {
    my ($program) = @_;
    my $id = delete $program->{id} or return;
    kill 'KILL', $id;
    waitpid $id, 0;
    return;
}

# What the program prints until it wants a line. If it never does, `end` is `exits` or `endless`.
sub hear {
    my ($program) = @_;
    my $text = '';
    local $SIG{ALRM} = sub { kill 'KILL', $program->{id}; $program->{end} = 'endless' };
    alarm $words{seconds};
    until ( $program->{end} || substr( $text, -length $WAITS ) eq $WAITS ) {
        my $count = sysread $program->{output}, $text, 65_536, length $text;
        $program->{end} //= !$count ? 'exits' : length $text > $MOST_BYTES ? 'endless' : undef;
    }
    alarm 0;
    return $text =~ s/\Q$WAITS\E|\e\[[0-9;?]*[A-Za-z]//gr =~ s/\xc2\xa0/ /gr;
}

sub type {
    my ( $program, $line ) = @_;
    return '' if $program->{end};
    push @{ $program->{typed} }, $line;
    local $SIG{PIPE} = 'IGNORE';
    syswrite $program->{input}, "$line\n";
    return hear($program);
}

# Starts a game, and answers its two questions. The same seed gives the same game.
sub begin {
    my ( $players, $seed ) = @_;
    my ($own_seed) = slurp('reversi.pl') =~ /srand\s*\(?\s*(\d+)/;
    local @ENV{qw(OUTFLANK_SEED PERL_HASH_SEED OUTFLANK_SEPARATOR OUTFLANK_FIXED_SEED)} = ( $seed * 7919, $seed, ' ', $own_seed // 'none' );
    my $program = start( "-I$scratch", '-MOutflank' );
    return ( $program, join '', hear($program), map { type( $program, $_ ) } split ' ', $players );
}

# ---------- Saying what is wrong ----------

# A fault is what is wrong, and then the lines that explain it.
sub fault {
    my ( $program, $words, @lines ) = @_;
    my $typed = join ' ', map { / / ? "'$_'" : $_ } @{ $program->{typed} };
    return [
        "reversi.pl $words", ( map {"    $_"} @lines ),
        'To see it yourself, paste this into a terminal. Ctrl-C ends it.',
        '    ' . ( $typed ? "(printf '%s\\n' $typed; cat) | " : '' ) . 'perl -I. reversi.pl',
    ];
}

# The program's own complaint, if it has stopped with one.
sub halt {
    my ( $program, @why ) = @_;
    return fault( $program, 'does not finish a turn', @why ) if ( $program->{end} // '' ) eq 'endless';
    my ($said) = grep {/\S/} reverse split /\n/, slurp("$scratch/errors");
    return $program->{end} && $said && fault( $program, "dies with `$said`", @why );
}

# The 64 squares of each board in a text, if it is drawn as the handout's Figure 1 is.
sub boards_in {
    my ($text) = @_;
    my $rows = join '', map {"^\\h*$_(?:\\h*[.XO]){8}\\s*\\n"} 0 .. 7;
    return map { tr/.XO//cdr } "$text\n" =~ /($rows)/gm;
}

sub side_by_side {
    my @boards = @_;
    my @drawn = map { drawing(@$_) } @boards;
    return map { row( $_, @drawn ) } 0 .. 9;
}

sub drawing {
    my ( $title, $board ) = @_;
    return [ "  $title", '  0 1 2 3 4 5 6 7', map { join ' ', $_, split //, substr $board, 8 * $_, 8 } 0 .. 7 ];
}

sub row {
    my ( $n, @drawn ) = @_;
    return join( '', map { sprintf '%-22s', $_->[$n] } @drawn ) =~ s/\s+$//r;
}

sub quoted {
    my ($text) = @_;
    my @lines = grep {/\S/} split /\n/, $text =~ tr/\0-\x09\x0b-\x1f/ /r =~ s/[\x80-\xff]+/<?>/gr;
    return @lines ? ( 'Yours prints:', map { '    ' . substr $_, 0, 72 } @lines[ max( 0, @lines - 13 ) .. $#lines ] ) : 'Yours prints nothing.';
}

# ---------- Games between two humans ----------

sub wrong_board {
    my ( $program, $turn, $before, $shown ) = @_;
    my @wrong = grep { substr( $shown, $_, 1 ) ne substr $turn->{board}, $_, 1 } 0 .. 63;
    my ( $row, $column ) = split ' ', $turn->{typed};
    my $kind = sub { $_ == 8 * $row + $column ? 0 : substr( $before, $_, 1 ) ne substr( $turn->{board}, $_, 1 ) ? 1 : 2 };
    my $letter = minstr map { substr $turn->{letters}, $kind->(), 1 } @wrong;
    my $words = $shown eq $before ? 'does not play a valid move' : $words{$letter};
    my @like = @{ $turn->{like}{$shown} // [] };
    return fault(
        $program, $words,
        side_by_side( [ before => $before ], [ expected => $turn->{board} ], [ yours => $shown ] ),
        @{ $turn->{why} },
        @like && @like <= 3 ? ( 'You would get just this board from a program that:', map {"  - $_"} @like ) : (),
    );
}

sub wrong_words {
    my ( $program, $text, $board ) = @_;
    return if $is_free{printing};
    for my $symbol ( 'X', 'O' ) {
        my $count = () = $board =~ /$symbol/g;
        next if $text =~ tr/\x80-\xff//dr =~ /Player\s*$symbol\s*:\s*0*$count\b/;
        return fault( $program, $words{counts}, "The board should be followed by `Player $symbol: $count`.", quoted($text) );
    }
    my @said = $text =~ /Player [XO] places to row (-?\d+),? col (-?\d+)/;
    return if !@said || "@said" eq $program->{typed}[-1];
    return fault( $program, $words{announcement}, "It says that row $said[0], col $said[1] was played." );
}

# As for the grader, no board need follow a pass or the last move.
sub fault_in_turn {
    my ( $program, $turn, $before, $text, $is_last ) = @_;
    my @boards = boards_in($text);
    return wrong_words( $program, $text, $turn->{board} ) if any { $_ eq $turn->{board} } @boards;
    return wrong_board( $program, $turn, $before, $boards[-1] ) if @boards;
    return if $turn->{board} eq $before || ( $is_last && $text =~ /wins!|Draw game!/ );
    return wrong_board( $program, $turn, $before, $before ) if $text =~ /passe[sd]\b|is invalid/ && !$program->{end};
    return halt( $program, @{ $turn->{why} } )
      || fault( $program, "prints no board as in the handout's Figure 1 after a move", @{ $turn->{why} }, quoted($text) );
}

sub fault_at_end {
    my ( $program, $end, $last_turn, $text ) = @_;
    return if index( $text, $end->{verdict} ) >= 0;
    my @why = ( @{ $last_turn->{why} }, $ENDS, "So it is over, and should end with `$end->{verdict}`" );
    return fault( $program, $words{ $end->{names} }, @why ) if $text =~ /Player [XO] wins!|Draw game!/;
    return fault( $program, $words{ $end->{goes_on} }, @why ) if !$program->{end};
    return halt( $program, @why ) || fault( $program, "does not give the result in the handout's words", @why, quoted($text) );
}

sub fault_in_game {
    my ( $game, $program, $text ) = @_;
    my @first = boards_in($text);
    if ( @first && !any { $_ eq $START } @first ) {
        return fault( $program, $words{start}, side_by_side( [ expected => $START ], [ yours => $first[-1] ] ) );
    }
    return halt($program) || fault( $program, 'ends without asking for a move', quoted($text) ) if $program->{end};
    my $before = $START;
    for my $turn ( @{ $game->{turns} } ) {
        my $is_last = $turn == $game->{turns}[-1];
        $text = type( $program, $turn->{typed} );
        my $fault = fault_in_turn( $program, $turn, $before, $text, $is_last );
        return $fault if $fault;
        if ( $program->{end} && !$is_last ) {
            my @why = @{ $turn->{why} };
            return halt( $program, @why ) || ( !$is_free{ending} && fault( $program, $words{ $turn->{early} }, @why, $ENDS ) );
        }
        $before = $turn->{board};
    }
    return $game->{end} && fault_at_end( $program, $game->{end}, $game->{turns}[-1], $text );
}

# The games get longer, and after one fails the later ones would only fail in the same way.
sub check_games {
    for my $game (@games) {
        my ( $program, $text ) = begin( '2 2', 1 );
        my $fault = fault_in_game( $game, $program, $text );
        stop($program);
        return $fault if $fault;
    }
    return ( undef, 'games between two humans' );
}

# ---------- Games against your computer ----------

# What is wrong if the computer's turn leads to no board of a valid move.
sub invalid_turn {
    my ( $program, $here, $text, @notes ) = @_;
    my $shown = ( boards_in($text) )[-1];
    my $halt = halt( $program, @notes );
    return $halt if $halt;
    if ( !$shown || ( $shown eq $here->{board} && $text !~ /passe[sd]\b|is invalid/ ) ) {
        return fault( $program, "prints no new board after the computer's turn", quoted($text), @notes );
    }
    my @drawn = side_by_side( [ before => $here->{board} ], [ 'one valid move' => $here->{replies}[0]{board} ], [ yours => $shown ] );
    if ( $shown =~ tr/XO// > 1 + $here->{board} =~ tr/XO// ) {
        push @drawn, 'Yours has several new pieces. Are moves tried on the real board, and not on a copy?';
    }
    return fault( $program, "has a computer that $words{invalid}", @drawn, @notes );
}

sub link_to {
    my ($here) = @_;
    return if $is_free{playground};
    my $moves = $here->{typed} ? $here->{name} : '';
    return "Paste this into the playground: playground.html#text=$moves&step=99&axes=console";
}

# Follows a game for as long as the computer leaves the least mobility. It gives how often it did,
# and then `invalid` or `slip` if that is how it stopped.
sub follow {
    my ( $game, $seed ) = @_;
    my ( $program, $text ) = begin( $game->{players}, $seed );
    my ( $here, %seen ) = ( $position{ $game->{first} }, best => 0, game => $game, program => $program );
    while ($here) {
        $text = type( $program, $here->{typed} ) if $here->{typed};
        my %reply = map { $_->{board} => $_ } @{ $here->{replies} };
        my $chosen = first {$_} map { $reply{$_} } reverse boards_in($text);
        my ($least) = sort { $a->{mobility} <=> $b->{mobility} } @{ $here->{replies} };
        if ( !$chosen ) {
            $seen{invalid} = invalid_turn( $program, $here, $text, link_to($here), $BY_CHANCE );
            last;
        }
        if ( $chosen->{mobility} > $least->{mobility} ) {
            $seen{slip} = "$here->{name} $chosen->{cell}";
            $seen{boards} = [ side_by_side( [ before => $here->{board} ], [ 'a best move' => $least->{board} ], [ yours => $chosen->{board} ] ) ];
            $seen{why} = [ "It plays `$chosen->{cell}`, which leaves the opponent $chosen->{mobility} moves. `$least->{cell}` leaves $least->{mobility}.", link_to($here) ];
            last;
        }
        $seen{best}++;
        $here = $position{ $chosen->{next} };
    }
    stop($program);
    return \%seen;
}

# A computer that slips is version 1 if its slips come by chance, and that is no fault.
sub check_computer {
    my @seen = map { follow( $_, 1 ) } @against;
    my $slipped = first { $_->{slip} } @seen;
    # One that moves by chance soon slips in every game, and makes only a few best moves in all.
    my $aims_for_best = sum( map { $_->{best} } @seen ) >= 20;
    my @again = $slipped ? map { follow( $slipped->{game}, $_ ) } 2 .. 30 : ();
    my $invalid = first {$_} map { $_->{invalid} } @seen, @again;
    return $invalid if $invalid;
    return ( undef, 'computer, which plays as version 2' ) if !$slipped;

    my $is_by_chance = any { ( $_->{slip} // '' ) ne $slipped->{slip} } @again;
    if ( $is_by_chance && !$aims_for_best ) {
        return ( undef, join "\n     ", 'computer, which plays as version 1. If you meant version 2, here is a slip:', @{ $slipped->{why} } );
    }
    my @lines = ( @{ $slipped->{boards} }, @{ $slipped->{why} }, $is_by_chance ? $BY_CHANCE : () );
    return fault( $slipped->{program}, 'has a computer that ' . $words{ $aims_for_best ? 'mobility' : 'version' }, @lines );
}

sub check_compiling {
    my $program = start('-c');
    hear($program);
    waitpid $program->{id}, 0;
    return ( undef, 'reversi.pl compiles' ) if $? == 0;
    my @said = split /\n/, slurp("$scratch/errors");
    return [ 'reversi.pl does not compile', map {"    $_"} @said[ 0 .. min( $#said, 7 ) ] ];
}

chdir $FindBin::Bin or die "cannot go to $FindBin::Bin: $!\n";
read_data();
STDOUT->autoflush(1);
my ( $passed, $fault ) = (0);
# Each gives a fault, or else no fault and what has passed.
for my $check ( \&check_compiling, @games ? \&check_games : (), @against ? \&check_computer : () ) {
    ( $fault, my $name ) = $check->();
    print $fault ? "FAIL $fault->[0]\n" : "ok   $name\n";
    last if $fault;
    $passed++;
}
print map {"$_\n"} '', "Fix this next: $fault->[0].", @$fault[ 1 .. $#$fault ] if $fault;
print "$passed passed, ", $fault ? 1 : 0, " failed\n";
exit( $fault ? 1 : 0 );
