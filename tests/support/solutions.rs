//! Right solutions, and the edits that spoil them.

use super::work::Edits;

type Edit = (&'static str, &'static str);

/// A right solution, and how to spoil it in each way that the tests need.
pub struct Language {
    pub extension: &'static str,
    pub right: &'static str,
    /// `legalpos` stops at column 7.
    pub narrow: Edit,
    /// `flanks` counts a run that nothing closes.
    pub unclosed: Edit,
    /// `color` gives the other side, which every later function relies on.
    pub swapped: Edit,
    /// `show` cannot be compiled, or run.
    pub ill_typed: Edit,
    /// `color` prints something that looks like an answer.
    pub prints: Edit,
    /// `move` never ends on one square.
    pub loops: Edit,
}

pub const PYTHON: Language = Language {
    extension: "py",
    right: include_str!("../../docs/solutions/solution.py"),
    narrow: ("x <= 8", "x <= 7"),
    unclosed: ("== state[0] else 0", "== state[0] else run"),
    swapped: ("return side", "return -side"),
    ill_typed: ("return marks[state[0]] +", "return state[0] +"),
    prints: (
        "    for at, side in state[1]:",
        "    print('{\"ok\":1}')\n    for at, side in state[1]:",
    ),
    loops: ("    flipped = []", "    flipped = []\n    while position == (8, 8):\n        pass"),
};

pub const RUST: Language = Language {
    extension: "rs",
    right: include_str!("../../docs/solutions/solution.rs"),
    narrow: ("x <= 8", "x <= 7"),
    unclosed: ("{ run } else { 0 }", "{ run } else { run }"),
    swapped: ("|piece| piece.1)", "|piece| -piece.1)"),
    ill_typed: ("mark(state.0).to_owned() +", "state.0 +"),
    prints: (
        "    state.1.iter().find",
        "    println!(\"{{\\\"ok\\\":1}}\");\n    state.1.iter().find",
    ),
    loops: ("    let mut flipped", "    while position == (8, 8) {}\n    let mut flipped"),
};

pub const OCAML: Language = Language {
    extension: "ml",
    right: include_str!("../../docs/solutions/solution.ml"),
    narrow: ("x <= 8", "x <= 7"),
    unclosed: ("then run else 0", "then run else run"),
    swapped: ("Some side -> side", "Some side -> - side"),
    ill_typed: ("mark (fst state) ^", "fst state ^"),
    prints: (
        "  match List.assoc_opt",
        "  print_endline \"{\\\"ok\\\":1}\";\n  match List.assoc_opt",
    ),
    loops: ("  let run direction", "  while position = (8, 8) do () done;\n  let run direction"),
};

// Edits of the model `hw1.sml`.
pub const COUNTS_TO_EDGE: (&str, &str) = ("0 => 0", "0 => if legalpos next then 0 else run");
pub const SKIPS_A_DIAGONAL: (&str, &str) = (", (~1, 1)]", "]");
pub const CURRIED: Edits = &[
    ("color (_ : position, (_, []) : state)", "color _ (_, [])"),
    ("color (pos, (player, (at, c) :: rest))", "color pos (player, (at, c) :: rest)"),
    ("color (pos, (player, rest))", "color pos (player, rest)"),
    ("color (pos, s)", "color pos s"),
    ("color (next, s)", "color next s"),
    ("color ((x, y), s)", "color (x, y) s"),
];

// Edits of the model `reversi.pl`.
pub const CLAIM_1: (&str, &str) = ("Version 2", "Version 1");
const THINKS: &str = "my ( $least, @best ) = ( 64, -1, -1 );";
pub const RANDOM: (&str, &str) = (
    THINKS,
    "my @m = Rules::validMoves( $board, $symbol ); return @m ? @{ $m[ rand @m ] } : ( -1, -1 ); my ( $least, @best );",
);

pub const SCOPING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scoping");

/// One of our credit-card programs.
pub fn scoping_source(name: &str) -> String {
    std::fs::read_to_string(format!("{SCOPING}/{name}")).unwrap()
}

/// A model-written solution that owes nothing to the others in its folder.
pub fn honest(name: &str) -> String {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/honest");
    std::fs::read_to_string(folder.join(name)).unwrap()
}
