#!/usr/bin/perl
# Reversi: a model solution.
# The computer player implements Version 2: it leaves its opponent the fewest moves.
use strict;
use warnings;

# The rules, as functions of a board: 8 rows of 8 cells, each 'X', 'O' or '.'.
package Rules;

sub opponent {
    my ($symbol) = @_;
    return $symbol eq 'X' ? 'O' : 'X';
}

# What a cell holds, or '' off the board. Perl would count a negative index from the end.
sub at {
    my ( $board, $row, $col ) = @_;
    return '' if $row < 0 || $row > 7 || $col < 0 || $col > 7;
    return $board->[$row][$col];
}

# The cells that a move would flip. The move is valid if there are any.
sub flips {
    my ( $board, $symbol, $row, $col ) = @_;
    return () if at( $board, $row, $col ) ne '.';
    my $other = opponent($symbol);
    my @flips;
    for my $step ( [ -1, -1 ], [ -1, 0 ], [ -1, 1 ], [ 0, -1 ], [ 0, 1 ], [ 1, -1 ], [ 1, 0 ], [ 1, 1 ] ) {
        my ( $r, $c, @run ) = ( $row + $step->[0], $col + $step->[1] );
        while ( at( $board, $r, $c ) eq $other ) {
            push @run, [ $r, $c ];
            ( $r, $c ) = ( $r + $step->[0], $c + $step->[1] );
        }
        push @flips, @run if at( $board, $r, $c ) eq $symbol;
    }
    return @flips;
}

sub validMoves {
    my ( $board, $symbol ) = @_;
    return grep { flips( $board, $symbol, @$_ ) } map { [ int( $_ / 8 ), $_ % 8 ] } 0 .. 63;
}

# A new board with the move made. The old one stays as it was.
sub after {
    my ( $board, $symbol, $row, $col ) = @_;
    my $next = [ map { [@$_] } @$board ];
    $next->[ $_->[0] ][ $_->[1] ] = $symbol for [ $row, $col ], flips( $board, $symbol, $row, $col );
    return $next;
}

sub count {
    my ( $board, $symbol ) = @_;
    return scalar grep { $_ eq $symbol } map { @$_ } @$board;
}

package Player;

sub new {
    my ( $class, $symbol ) = @_;
    return bless { symbol => $symbol }, $class;
}

sub nextMove { die "A subclass of Player must say how it moves\n" }

package Human;
use parent -norequire, 'Player';

sub nextMove {
    my ($self) = @_;
    print "Player $self->{symbol}, make a move (row col): ";
    my $line = <STDIN> // die "The input ended before the game did\n";
    my ( $row, $col ) = split ' ', $line;
    return ( $row, $col );
}

package Computer;
use parent -norequire, 'Player';

sub nextMove {
    my ( $self, $board ) = @_;
    my $symbol = $self->{symbol};
    my ( $least, @best ) = ( 64, -1, -1 );
    for my $move ( Rules::validMoves( $board, $symbol ) ) {
        my $next     = Rules::after( $board, $symbol, @$move );
        my $mobility = Rules::validMoves( $next, Rules::opponent($symbol) );
        ( $least, @best ) = ( $mobility, @$move ) if $mobility < $least;
    }
    return @best;
}

package Reversi;

sub new {
    my ($class) = @_;
    my $board = [ map { [ ('.') x 8 ] } 0 .. 7 ];
    $board->[3][4] = $board->[4][3] = 'X';
    $board->[3][3] = $board->[4][4] = 'O';
    my $black = askPlayer( 'First',  'X' );
    my $white = askPlayer( 'Second', 'O' );
    return bless { board => $board, black => $black, white => $white, turn => $black }, $class;
}

sub askPlayer {
    my ( $order, $symbol ) = @_;
    print "$order player is (1) Computer or (2) Human? ";
    my $answer = <STDIN> // die "The input ended before the game began\n";
    my $class  = $answer == 1 ? 'Computer' : 'Human';
    print "Player $symbol is $class\n";
    return $class->new($symbol);
}

sub printBoard {
    my ($self) = @_;
    print "  0 1 2 3 4 5 6 7\n";
    print "$_ @{ $self->{board}[$_] }\n" for 0 .. 7;
    print "Player $_: ", Rules::count( $self->{board}, $_ ), "\n" for 'X', 'O';
    return;
}

sub startGame {
    my ($self) = @_;
    my $passes = 0;
    $self->printBoard;
    while ( $passes < 2 && Rules::count( $self->{board}, '.' ) > 0 ) {
        my $symbol = $self->{turn}{symbol};
        my ( $row, $col ) = $self->{turn}->nextMove( $self->{board} );
        if ( Rules::flips( $self->{board}, $symbol, $row, $col ) ) {
            $self->{board} = Rules::after( $self->{board}, $symbol, $row, $col );
            $passes = 0;
            print "Player $symbol places to row $row, col $col\n";
        }
        else {
            $passes++;
            print "Row $row, col $col is invalid! Player $symbol passed!\n";
        }
        $self->printBoard;
        $self->{turn} = $symbol eq 'X' ? $self->{white} : $self->{black};
    }
    my $lead = Rules::count( $self->{board}, 'X' ) - Rules::count( $self->{board}, 'O' );
    print $lead > 0 ? "Player X wins!\n" : $lead < 0 ? "Player O wins!\n" : "Draw game!\n";
    return;
}

package main;

my $game = Reversi->new();
$game->startGame;
