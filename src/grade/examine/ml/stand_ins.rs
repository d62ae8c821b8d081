//! Right definitions, which take the place of a student's faulty ones in an experiment.
//!
//! They are not the model solution. A process gets only those that it needs, never the function that
//! is under test. They are compiled before the student's code, from a file that is then deleted.

use super::shape::Names;
use crate::call::Function;
use crate::testing::StandIns;

const AT: &str =
    "fun at (p : int * int) pieces = foldl (fn ((q, c), sum) => if p = q then c else sum) 0 pieces";
const INSIDE: &str = "fun inside (x, y) = Int.min (x, y) > 0 andalso Int.max (x, y) < 9";
const RUN: &str = "fun run ((x, y), (player, pieces), (dx, dy)) = let val n = ref 1 \
    fun seen () = at (x + !n * dx, y + !n * dy) pieces \
    in while !n < 9 andalso seen () = ~player do n := !n + 1; \
    if seen () = player then !n - 1 else 0 end";
const TURNED: &str = "fun turned (p as (x, y), s as (player, _)) (q as (a, b), c) = \
    let val (dx, dy) = (a - x, b - y) val far = Int.max (abs dx, abs dy) in \
    (q, if (dx * dy = 0 orelse abs dx = abs dy) \
    andalso far <= run (p, s, (Int.sign dx, Int.sign dy)) then player else c) end";

/// A structure with a right definition of each of these functions, if there are any.
pub fn definitions(stand_ins: &StandIns, names: &Names) -> Option<String> {
    let definition = |function: &Function| {
        let (helpers, body): (&[&str], &str) = match function {
            Function::LegalPos => (&[INSIDE], "p = inside p"),
            Function::Color => (&[AT], "(p, (_ : int, pieces)) = at p pieces"),
            Function::EmptySquare if stand_ins.outside_is_empty => {
                (&[AT], "(p, (_ : int, pieces)) = at p pieces = 0")
            }
            Function::EmptySquare => {
                (&[AT, INSIDE], "(p, (_ : int, pieces)) = inside p andalso at p pieces = 0")
            }
            Function::Flanks => (&[AT, RUN], "arguments = run arguments"),
            Function::Move => (
                &[AT, RUN, TURNED],
                "(p, s as (player, pieces)) = (~player, (p, player) :: map (turned (p, s)) pieces)",
            ),
            // What another function prints on the way is not marked.
            Function::Show => (&[], "_ = ()"),
        };
        format!("local {} in fun {function} {body} end\n", helpers.join(" "))
    };
    let body = String::from_iter(stand_ins.functions.iter().map(definition));
    (!body.is_empty()).then(|| format!("structure {} = struct\n{body}end;", names.right()))
}
