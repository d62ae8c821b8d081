# Loaded before a student's program, so that its games can be refereed and repeated.
package Outflank;
use strict;

# A turn's printing is held back, which is much quicker. If the turn takes a second, it is let out.
sub print_at_once {
    my $selected = select STDOUT;
    $| = $_[0];
    select $selected;
    return;
}
$SIG{ALRM} = sub { print_at_once(1) };

# What is left of a move that is typed on two lines.
my @unread;

# Says on standard output when the program waits for a line, and hands it exactly one. The row
# and the column of a move are parted as the program wants them.
sub next_line {
    # On a terminal, the echo of a line ends the prompt before it.
    if (@unread) {
        local ( $\, $, );
        print STDOUT "\n";
        return shift @unread;
    }
    describe_classes();
    dictate_opening();
    alarm 0;
    print_at_once(1);
    syswrite $Outflank::cues, "\0reading\0";
    my $line = '';
    while ( CORE::sysread $Outflank::typed, my $byte, 1 ) {
        $line .= $byte;
        last if $byte eq "\n";
    }
    exit 0 if $line eq '' && $ENV{OUTFLANK_SCRIPTED};
    return if $line eq '';
    $Outflank::lines_read++;
    print_at_once(0);
    alarm 1;
    $line =~ s/ /$ENV{OUTFLANK_SEPARATOR}/;
    ( $line, @unread ) = split /^/, $line;
    return $line;
}

# The rows and columns that the computer must play, before it chooses for itself.
my @opening = ( $ENV{OUTFLANK_OPENING} // '' ) =~ /(\d+)/g;
my $choose;

sub dictate_opening {
    return if $choose || !@opening;
    $choose = UNIVERSAL::can( 'Computer', 'nextMove' ) or return;
    *Computer::nextMove = sub {
        goto &$choose unless @opening;
        my @move = splice @opening, 0, 2;
        return wantarray ? @move : \@move;
    };
    return;
}

# The first object of each class, so that its instance variables can be looked at.
my %object;
if ( $ENV{OUTFLANK_DESIGN} ) {
    *CORE::GLOBAL::bless = sub ($;$) {
        my $made = CORE::bless $_[0], @_ > 1 ? $_[1] : scalar caller;
        $object{ ref $made } //= $made;
        return $made;
    };
}

# The instance variables of a class. `?` stands for those of an object that is no hash.
sub variables {
    my ($class) = @_;
    my $made = $object{$class} or return;
    return UNIVERSAL::isa( $made, 'HASH' ) ? map { lc s/^_+//r } keys %$made : '?';
}

# Whether the game's own array has a disc at row 2, column 3.
sub stores_by_row {
    my $game  = $object{Reversi};
    my $board = $game && UNIVERSAL::isa( $game, 'HASH' ) && $game->{board};
    return ref $board eq 'ARRAY' && ref $board->[2] eq 'ARRAY' && ref $board->[0] eq 'ARRAY' && $board->[2][3] ne $board->[0][0];
}

# One line for each fact about the classes that holds by now.
sub describe_classes {
    return unless $ENV{OUTFLANK_DESIGN};
    my @facts = map { "Reversi::$_" } grep { UNIVERSAL::can( 'Reversi', $_ ) } qw(new startGame printBoard);
    push @facts, map { "Player::$_" } grep { UNIVERSAL::can( 'Player', $_ ) } qw(new nextMove);
    for my $class (qw(Human Computer)) {
        my $own = UNIVERSAL::can( $class, 'nextMove' );
        push @facts, "${class}::nextMove" if $own && $own != ( UNIVERSAL::can( 'Player', 'nextMove' ) || 0 );
        push @facts, "${class}::ISA" if UNIVERSAL::isa( $class, 'Player' );
    }
    push @facts, map {"Reversi.$_"} variables('Reversi');
    push @facts, map {"Player.$_"} variables('Human'), variables('Computer');
    push @facts, 'by row' if stores_by_row();
    syswrite $Outflank::cues, join '', map { "\0$_\n" } @facts;
    return;
}

END { describe_classes() }

# The layer through which STDIN is read.
sub PUSHED  { return bless {}, shift }
sub FILL    { return scalar next_line() }
sub BINMODE { return 0 }
sub EOF     { return 0 }

open $Outflank::typed, '<&', \*STDIN  or die "cannot copy STDIN: $!";
open $Outflank::cues,  '>&', \*STDOUT or die "cannot copy STDOUT: $!";
binmode STDIN, ':via(Outflank)' or die "cannot watch STDIN: $!";
*CORE::GLOBAL::sysread = sub (*\$$;$) { return length( ${ $_[1] } = next_line() // '' ) };
$| = 1;

# Chance comes from the grader's seed, unless the program fixes a seed of its own in its text.
# Matching it keeps taint mode from distrusting it.
my ($seed) = $ENV{OUTFLANK_SEED} =~ /(\d+)/;
my $clock = 1_500_000_000 + $seed;
CORE::srand $seed;
*CORE::GLOBAL::srand = sub (;$) { return @_ && $_[0] eq $ENV{OUTFLANK_FIXED_SEED} ? CORE::srand $_[0] : 1 };
*CORE::GLOBAL::time  = sub () { return $clock++ };

# Pauses for the benefit of a person are skipped, and warnings are not marked.
*CORE::GLOBAL::sleep = sub { return $_[0] };
$SIG{__WARN__} = sub { };

1;
