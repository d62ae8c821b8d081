use outflank::call::Call;
use outflank::script::{REQUIRED, replay};
use outflank::{DIRECTIONS, show};

use crate::boards::{AnyState, board, check};
use crate::snapshot::snapshot;

fn output(script: &str) -> String {
    replay(script).map(|step| step.unwrap().output()).collect()
}

fn first_error(script: &str) -> String {
    let error = replay(script).find_map(|step| step.map_or_else(Some, |s| s.error().cloned()));
    error.unwrap().to_string()
}

#[test]
fn the_required_cases_end_on_the_handouts_board() {
    let last = board(
        "O to move; board:
        . . . . . . . .
        . . . . . . . .
        . . O . . . . .
        . . * O * . . .
        . . . * * . . .
        . . . . * . . .
        . . . . . . . .
        . . . . . . . .",
    );
    assert!(output(REQUIRED).ends_with(&show(&last)));
    assert_eq!(output(&REQUIRED.replace(';', "")), output(REQUIRED));
}

#[test]
fn the_notation_is_read_as_students_write_it() {
    let script = "type position = int * int; type pieces = (position * int) list
        (* a (* nested *) comment *)
        val p : position = (3, 5)
        val (turn, _) = move (p, init : state)
        val _ = legalpos p
        val 1 = flanks(p, (~1, [((4,5),1), ((5,5),~1)]), (1,0))
        (legalpos(0,0); color((4,4), move((3,6), move(p, init))))
        emptysquare(p, (1, nil))";
    assert_eq!(output(script), "val p = (3,5)\nval turn = 1\nval it = ~1\nval it = true\n");
}

#[test]
fn a_printed_call_reads_back_as_itself() {
    check(
        100,
        (|AnyState(state), at: (i32, i32), n: usize| {
            let calls = [
                Call::LegalPos(at),
                Call::Color(at, state.clone()),
                Call::EmptySquare(at, state.clone()),
                Call::Flanks(at, state.clone(), DIRECTIONS[n % 8]),
                Call::Move(at, state.clone()),
                Call::Show(state),
            ];
            calls.map(|call| replay(&call.to_string()).next().unwrap().unwrap().calls() == [call])
                == [true; 6]
        }) as fn(_, _, _) -> _,
    );
}

#[test]
fn a_failed_case_does_not_stop_the_next_or_leave_a_stale_name() {
    let steps =
        Vec::from_iter(replay("val s = init; val s = move((4,4),s); show s; legalpos(1,1)"));
    let failed = Vec::from_iter(steps.iter().map(|step| step.as_ref().unwrap().error().is_some()));
    assert_eq!(failed, [false, true, true, false]);
}

#[test]
fn a_pattern_checks_a_state_in_any_order_and_failing_spoils_no_constant() {
    assert_eq!(
        output("val (1,[((3,3),c),((2,2),1)]) = move((3,3),(~1,[((2,2),1)]))"),
        "val c = ~1\n"
    );
    assert_eq!(output("val true = legalpos(0,0); true"), "val it = true\n");
    assert_eq!(output("val a = 1; val [a] = [move((4,4),init)]; a"), "val a = 1\n");
}

#[test]
fn errors_give_the_place_and_the_cause() {
    let scripts = [
        "fun legalpos (x, y) = true",
        "val s = init\nval t = move((3,5) s)",
        "legalpos(-1,2)",
        "legalpos(1,99999999999)",
        "(* never closed",
        "show(next1)",
        "emptySquare((1,1),init)",
        "move(init,(3,5))",
        "flanks((3,5),init)",
        "move((4,4),init)",
        "show(0,[])",
        "show(1,[((1,1),1),((1,1),~1)])",
        "val true = legalpos(0,0)",
        "val n = 1 + 2",
        "legalpos(1,1) = true",
        "val ok = legalpos(1,1) orelse false",
        "move (3,5) init",
        "color((3,5))",
        "show(\u{1b}[2J)",
    ];
    let errors = scripts.map(|script| format!("{script:?}\n    {}\n", first_error(script)));
    snapshot("script_errors", &errors.concat());
}

#[test]
fn nesting_and_size_are_limited() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(output(&nested(100)), "val it = 1\n");
    assert!(first_error(&nested(100_000)).contains("nested over 100 deep"));
    assert!(first_error(&"show ".repeat(100_000)).contains("nested over 100 deep"));
    assert!(
        first_error(&format!("val a = 1{}", " val a = (a,a)".repeat(60))).contains("10000 parts")
    );
    assert!(
        first_error(&format!("val a = 1{}", " val a = [a]".repeat(999))).contains("100 levels")
    );
}
