#!/usr/bin/perl
# Reversi, by YOUR NAME.
# Say here which version of the computer player you wrote.
use strict;
use warnings;

# A player has a symbol, X or O. Human and Computer each say how one chooses a move.
package Player;

sub new {
    my ( $class, $symbol ) = @_;
    die "Player::new is not written yet\n";
}

sub nextMove { die "A subclass of Player must say how it moves\n" }

package Human;
use parent -norequire, 'Player';

# Asks for a row and a column, and gives them.
sub nextMove {
    my ( $self, $board ) = @_;
    die "Human::nextMove is not written yet\n";
}

package Computer;
use parent -norequire, 'Player';

# Gives the row and the column of a valid move, if there is one.
sub nextMove {
    my ( $self, $board ) = @_;
    die "Computer::nextMove is not written yet\n";
}

# A game has a board, the players black and white, and a turn.
package Reversi;

# Sets up the board, and asks whether each player is (1) Computer or (2) Human.
sub new {
    my ($class) = @_;
    die "Reversi::new is not written yet\n";
}

# Prints the board, then how many discs each player has.
sub printBoard {
    my ($self) = @_;
    die "printBoard is not written yet\n";
}

# Plays the game to its end, and says who won.
sub startGame {
    my ($self) = @_;
    die "startGame is not written yet\n";
}

package main;

my $game = Reversi->new();
$game->startGame;
