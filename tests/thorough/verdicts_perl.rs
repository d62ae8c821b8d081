//! The verdict that each `reversi.pl` earns.

use crate::support::snapshot::snapshot;
use crate::support::solutions::{CLAIM_1, RANDOM};
use crate::support::work::{Desk, Edits, PERL, edited, hold_to_verdicts};

const UNCLAIMED: (&str, &str) = ("implements Version 2", "thinks");
const BOUNDS: &str = "$row < 0 || $row > 7 || $col < 0 || $col > 7";
const PLACES: &str = "print \"Player $symbol places to row $row, col $col\\n\";";
const PASSED: &str = "print \"Row $row, col $col is invalid! Player $symbol passed!\\n\";";
const GOES_ON: &str = "Rules::count( $self->{board}, '.' ) > 0";
const AFTER_TURN: &str = "        $self->printBoard;\n        $self->{turn}";

#[test]
fn right_programs_pass_however_they_are_written() {
    let variants: &[(&str, &str, Edits)] = &[
        ("the model", "passed:", &[]),
        ("version 1", "passed:", &[CLAIM_1, RANDOM, ("my $game", "srand(time); my $game")]),
        (
            "a welcome, and more words with the verdict",
            "passed:",
            &[
                ("my $game", "print \"Equal counts make a draw game.\\n\"; my $game"),
                ("print $lead", "print 'Final score: X 2, O 2. ', $lead"),
            ],
        ),
        ("switches on the first line", "passed:", &[("#!/usr/bin/perl", "#!/usr/bin/perl -wT")]),
        (
            "trial boards printed",
            "passed:",
            &[("my $mobility =", "Reversi::printBoard( { board => $next } ); my $mobility =")],
        ),
        ("unclaimed and random", "passed:", &[UNCLAIMED, RANDOM]),
        (
            "random ties, a BOM and CRLF",
            "passed:",
            &[
                ("$mobility < $least", "$mobility + rand() < $least"),
                ("= ( $mobility,", "= ( $mobility + 0.5,"),
                ("\n", "\r\n"),
                ("#!/usr", "\u{feff}#!/usr"),
            ],
        ),
        (
            "other words and spacing",
            "passed:",
            &[
                (PLACES, "sleep 1;"),
                (PASSED, "print \"No good\\n\";"),
                (
                    "Player $self->{symbol}, make a move (row col): ",
                    "Your move (an invalid one is passed)\\n",
                ),
                ("}\\n\" for 0", "} \\r\\n\" for 0"),
            ],
        ),
        (
            "boards only when a human is to move",
            "passed:",
            &[
                (AFTER_TURN, "$self->{turn}"),
                ("    $self->printBoard;\n    while", "while"),
                (
                    "my $symbol = $self->{turn}",
                    "$self->printBoard if ref $self->{turn} eq 'Human'; my $symbol = $self->{turn}",
                ),
            ],
        ),
        (
            "other ways to read, and a last question",
            "passed:",
            &[
                ("my $line = <STDIN>", "binmode STDIN; my $line = <>"),
                (
                    "$game->startGame;",
                    "system 'clear'; $game->startGame; print 'Again? '; <STDIN>;",
                ),
                (
                    "use warnings;",
                    "use warnings; use open qw(:std :encoding(UTF-8)); warn 'x' x 99999;",
                ),
            ],
        ),
    ];
    hold_to_verdicts(PERL, "pl", "--seed 1", variants);
}

#[test]
fn faults_in_the_rules_are_found() {
    let variants: &[(&str, &str, Edits)] = &[
        ("a direction", "rules: rules!", &[("[ 1, -1 ], ", "")]),
        (
            "negative indices",
            "rules: rules",
            &[(BOUNDS, "$row < -8 || $row > 7 || $col < -8 || $col > 7")],
        ),
        (
            "runs of six",
            "rules: rules!",
            &[("eq $symbol;\n    }", "eq $symbol && @run < 6;\n    }")],
        ),
        (
            "occupied squares",
            "rules: rules!",
            &[
                ("$col ) ne '.';", "$col ) eq '';"),
                ("return grep { flips", "return grep { at( $board, @$_ ) eq '.' && flips"),
            ],
        ),
        (
            "row and column",
            "rules: rules!",
            &[("return ( $row, $col );", "return ( $col, $row );")],
        ),
        (
            "one digit each",
            "rules: rules",
            &[("split ' ', $line", "$line =~ /(-?\\d)\\d* (-?\\d)/")],
        ),
        (
            "dies off the board",
            "rules: rules",
            &[("return ( $row, $col );", "die 'no such row' if $row > 7; return ( $row, $col );")],
        ),
        (
            "loops at an edge, which costs the computer most",
            "rules: computer",
            &[("return () if at(", "1 while $row == 7 && $col == 7; return () if at(")],
        ),
    ];
    hold_to_verdicts(PERL, "pl", "--seed 1", variants);
}

#[test]
fn faults_in_passing_and_ending_are_found() {
    let variants: &[(&str, &str, Edits)] = &[
        ("never reset", "passing: passing", &[("            $passes = 0;\n", "")]),
        ("three passes", "passing: passing", &[("$passes < 2", "$passes < 3")]),
        ("one pass", "passing: passing", &[("$passes < 2", "$passes < 1")]),
        (
            "asks again if occupied",
            "passing: passing",
            &[(
                "$passes++;",
                "next if Rules::at( $self->{board}, $row, $col ) =~ /[XO]/; $passes++;",
            )],
        ),
        ("keeps the turn", "passing: passing", &[(PASSED, "$self->printBoard; next;")]),
        ("plays on when full", "ending: ending", &[(GOES_ON, "1")]),
        ("stops at 63", "ending: ending", &[("'.' ) > 0", "'.' ) > 1")]),
        (
            "stops at a wipe-out",
            "ending: ending",
            &[("'.' ) > 0", "'.' ) > 0 && Rules::count( $self->{board}, 'X' )")],
        ),
        ("a draw goes to X", "ending: ending", &[("$lead > 0", "$lead >= 0")]),
        (
            "compares as strings",
            "ending: ending",
            &[(
                "my $lead = Rules::count( $self->{board}, 'X' ) -",
                "my $lead = Rules::count( $self->{board}, 'X' ) cmp",
            )],
        ),
        ("other words", "ending: ending", &[("O wins!", "O win!")]),
    ];
    hold_to_verdicts(PERL, "pl", "--seed 1", variants);
}

/// One fault each, for which the search finds no small edit.
const UNMENDED: &[(&str, &str, Edits)] = &[
    (
        "asks again",
        "passing: passing",
        &[("$passes++;", "next if Rules::validMoves( $self->{board}, $symbol ); $passes++;")],
    ),
    (
        "passes for a blocked human",
        "passing: passing",
        &[(
            "= $self->{turn}->nextMove( $self->{board} );",
            "= Rules::validMoves( $self->{board}, $symbol ) ? $self->{turn}->nextMove( $self->{board} ) : ( -1, -1 );",
        )],
    ),
    (
        "asks again, and passes only for a blocked player",
        "passing: passing",
        &[(
            "= $self->{turn}->nextMove( $self->{board} );",
            "= ( -1, -1 ); my @ok = map {\"@$_\"} Rules::validMoves( $self->{board}, $symbol ); \
             ( $row, $col ) = $self->{turn}->nextMove( $self->{board} ) while @ok && !grep { $_ eq \"$row $col\" } @ok;",
        )],
    ),
    (
        "misses a direction",
        "rules: rules!",
        &[(
            "[ -1, -1 ], [ -1, 0 ], [ -1, 1 ], [ 0, -1 ], [ 0, 1 ], [ 1, -1 ], [ 1, 0 ], [ 1, 1 ]",
            "map { [ int( $_ / 3 ) - 1, $_ % 3 - 1 ] } map { ord() - 97 } qw(a b c d f h i)",
        )],
    ),
    ("counts turns", "ending: ending", &[(GOES_ON, "$self->{turns}++ < 60")]),
];

#[test]
fn a_fault_that_is_not_mended_is_charged_once() {
    hold_to_verdicts(PERL, "pl", "--seed 1", UNMENDED);
}

#[test]
fn faults_in_printing_and_design_are_found() {
    let variants: &[(&str, &str, Edits)] = &[
        (
            "counts swapped",
            "printing: printing",
            &[(
                "Rules::count( $self->{board}, $_ )",
                "Rules::count( $self->{board}, Rules::opponent($_) )",
            )],
        ),
        ("no header", "printing: printing", &[("print \"  0 1 2 3 4 5 6 7\\n\";", "")]),
        (
            "transposed",
            "printing: printing",
            &[(
                "print \"$_ @{ $self->{board}[$_] }\\n\" for 0 .. 7;",
                "for my $r ( 0 .. 7 ) { print \"$r @{[ map { $_->[$r] } @{ $self->{board} } ]}\\n\" }",
            )],
        ),
        ("a pass announced as a move", "printing: printing", &[(PASSED, PLACES)]),
        (
            "the wrong player passes",
            "printing: printing",
            &[("Player $symbol passed", "Player X passed")],
        ),
        (
            "no inheritance",
            "design: design",
            &[(
                "package Human;\nuse parent -norequire, 'Player';",
                "package Human; sub new { Player::new(@_) }",
            )],
        ),
        ("no stub", "design: design", &[("sub nextMove { die", "sub other { die")]),
        (
            "an instance variable misnamed",
            "design: design",
            &[("turn", "mover"), ("remover", "return")],
        ),
        ("dies at once", "ungraded", &[("my $black =", "die if 1; die; my $black =")]),
        ("a method misnamed", "design: design", &[("printBoard", "print_board")]),
        (
            "no main program",
            "design: design",
            &[("my $game = Reversi->new();\n$game->startGame;", "")],
        ),
        ("undeclared", "compile: compile", &[("my $passes = 0", "$passes = 0")]),
    ];
    hold_to_verdicts(PERL, "pl", "--seed 1", variants);
}

#[test]
fn a_game_that_is_never_started_costs_only_its_design() {
    let never_started: Edits = &[("$game->startGame;", "")];
    hold_to_verdicts(PERL, "pl", "--seed 1", &[("never started", "design: design", never_started)]);
}

#[test]
fn faults_in_the_computer_are_found() {
    let variants: &[(&str, &str, Edits)] = &[
        (
            "neither version",
            "computer: computer!",
            &[UNCLAIMED, ("( 64, -1", "( -1, -1"), ("$mobility < $least", "$mobility > $least")],
        ),
        (
            "its own mobility",
            "computer: computer!",
            &[("$next, Rules::opponent($symbol)", "$next, $symbol")],
        ),
        (
            "never the last row",
            "computer: computer",
            &[("my $next     =", "next if $move->[0] == 7 && $least < 64; my $next =")],
        ),
        (
            "zero is false",
            "computer: computer",
            &[("if $mobility < $least", "if !$least || $mobility < $least")],
        ),
        (
            "passes with one move",
            "computer: computer",
            &[(
                "    return @best;",
                "return Rules::validMoves( $board, $symbol ) > 1 ? @best : ( -1, -1 );",
            )],
        ),
        (
            "passes on the last square",
            "computer: computer",
            &[("$mobility < $least", "$mobility > 0")],
        ),
        (
            "dies when blocked",
            "computer: computer",
            &[("    return @best;", "die 'no move' if $least == 64; return @best;")],
        ),
        (
            "spoils the board",
            "computer: computer",
            &[("my $next     =", "$board->[0][0] = $symbol if $move->[0] == 6; my $next =")],
        ),
        ("never the last move", "computer: computer", &[CLAIM_1, RANDOM, ("rand @m", "rand $#m")]),
        ("always the first move", "computer: computer!", &[CLAIM_1, RANDOM, ("rand @m", "0")]),
        (
            "a seed of its own",
            "computer: computer",
            &[CLAIM_1, RANDOM, ("my $game", "srand(42); my $game")],
        ),
    ];
    hold_to_verdicts(PERL, "pl", "--seed 1", variants);
}

#[test]
fn feedback_shows_the_shortest_input() {
    let desk = Desk::new();
    desk.put("direction.pl", edited(PERL, &[("[ 1, -1 ], ", "")]))
        .put("passes.pl", edited(PERL, &[("            $passes = 0;\n", "")]));
    desk.put(
        "most.pl",
        edited(PERL, &[("( 64, -1", "( -1, -1"), ("$mobility < $least", "$mobility > $least")]),
    );
    snapshot("grade_perl", &desk.run("grade direction.pl passes.pl most.pl").all());
}

#[test]
fn one_fault_hides_nothing_after_it() {
    let never_flips = ("[ $row, $col ], flips( $board, $symbol, $row, $col );", "[ $row, $col ];");
    let always_passes = ("    return @best;", "    return ( -1, -1 ) x 1;");
    let fifth_disc = (
        "$board->[3][3] = $board->[4][4] = 'O';",
        "$$board[$_][$_] = 'O' for map { abs } 0, 3, 4;",
    );
    let variants: &[(&str, &str, Edits)] = &[
        ("never flips", "rules: rules!", &[never_flips]),
        ("and the computer passes", "rules: rules! computer", &[never_flips, always_passes]),
        (
            "another first board, and a wrong verdict",
            "rules: rules ending",
            &[fifth_disc, ("\"Draw game!\\n\"", "\"Nobody\\n\"")],
        ),
    ];
    hold_to_verdicts(PERL, "pl", "--seed 1", variants);
}

#[test]
fn the_version_is_decided_by_play_and_a_comment_changes_no_mark() {
    let greedy = [("( 64, -1", "( -1, -1"), ("$mobility < $least", "$mobility > $least")];
    let plays: [Edits; 3] = [&[RANDOM], &[RANDOM, ("rand @m", "rand $#m")], &greedy];
    let texts =
        plays.map(|play| [&[][..], &[CLAIM_1]].map(|claim| edited(PERL, &[play, claim].concat())));
    let results = Desk::new().grade_each("pl", texts.as_flattened(), "--seed 1");
    let scores = Vec::from_iter(results.iter().map(|result| &result["score"]));
    assert_eq!(scores, [95.0, 95.0, 90.0, 90.0, 88.0, 88.0]);
}

#[test]
fn a_slip_of_form_costs_3_and_hides_no_fault() {
    let rows = "print \"$_ @{ $self->{board}[$_] }\\n\" for 0 .. 7;";
    let boxes = (
        rows,
        "print $_, ( map { $_ eq '.' ? '[ ]' : \"[$_]\" } @{ $self->{board}[$_] } ), \"\\n\" for 0 .. 7;",
    );
    let symbols = (rows, "print \"@{ $self->{board}[$_] }\\n\" =~ tr/XO./#@+/r for 0 .. 7;");
    let two_lines = ("split ' ', $line", "split ' ', $line . <STDIN>");
    let comma = ("split ' ', $line", "split /[,\\n]/, $line");
    let braceless = ("$passes++;", "if ($passes >= 0) $passes++;");
    let mut texts = Vec::from_iter(
        [boxes, symbols, two_lines, comma, braceless].map(|slip| edited(PERL, &[slip])),
    );
    texts.push(edited(PERL, &[boxes, two_lines, ("[ 1, -1 ], ", "")]));
    let results = Desk::new().grade_each("pl", &texts, "--seed 1");
    let scores = Vec::from_iter(results.iter().map(|result| &result["score"]));
    assert_eq!(scores, [97.0, 97.0, 97.0, 97.0, 97.0, 88.0]);
}
