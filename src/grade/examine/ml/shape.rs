//! How a function takes its arguments, and the ML text that calls it or replaces it.

use crate::call::Function;

const POSITION: &str = "(int * int)";
const STATE: &str = "(int * ((int * int) * int) list)";

/// The names that the grader's own ML uses. They hold a digest of the student's file, so the file
/// cannot declare them.
#[derive(Clone)]
pub struct Names(String);

impl Names {
    pub fn unused_in(source: &str) -> Names {
        Names(format!("g{:.12}", crate::files::digest(source)))
    }

    /// The structure that `driver.sml` defines.
    pub fn driver(&self) -> &str {
        &self.0
    }

    /// The structure that `lab.sml` defines.
    pub fn lab(&self) -> String {
        format!("{}'lab", self.0)
    }

    /// The structure of stand-ins.
    pub fn right(&self) -> String {
        format!("{}'right", self.0)
    }

    pub fn variable(&self, part: Part) -> String {
        format!("{}'{}", self.0, part.letter())
    }
}

pub use crate::grade::findings::Part;

impl Part {
    pub fn letter(self) -> &'static str {
        ["p", "x", "y", "s", "player", "pieces", "d"][self as usize]
    }
}

/// What `show` does with its text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    AsAsked,
    PrintsAndReturnsSomething,
    ReturnsText,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Each curried argument, as a tuple of parts.
    pub arguments: Vec<Vec<Part>>,
    pub output: Output,
}

fn parts_of(function: Function) -> &'static [Part] {
    match function {
        Function::LegalPos => &[Part::Position],
        Function::Flanks => &[Part::Position, Part::State, Part::Direction],
        Function::Show => &[Part::State],
        _ => &[Part::Position, Part::State],
    }
}

impl Shape {
    fn of(arguments: Vec<Vec<Part>>) -> Shape {
        Shape { arguments, output: Output::AsAsked }
    }

    pub fn handout(function: Function) -> Shape {
        Shape::of(vec![parts_of(function).to_vec()])
    }

    /// The shapes that cost nothing: the handout's, then the curried ones.
    pub fn free(function: Function) -> Vec<Shape> {
        use Part::*;
        let others = match function {
            Function::LegalPos => vec![vec![vec![X], vec![Y]]],
            Function::Flanks => vec![
                vec![vec![Position], vec![State], vec![Direction]],
                vec![vec![Position, State], vec![Direction]],
                vec![vec![Position], vec![State, Direction]],
            ],
            Function::Show => vec![],
            _ => vec![vec![vec![Position], vec![State]]],
        };
        [Shape::handout(function)].into_iter().chain(others.into_iter().map(Shape::of)).collect()
    }

    /// The free shapes, then the arguments in every order, taken apart, tupled or curried.
    pub fn all(function: Function) -> Vec<Shape> {
        let mut orders: Vec<Vec<&[Part]>> = vec![Vec::new()];
        for &part in parts_of(function) {
            let spellings: &[&[Part]] = match part {
                Part::Position => &[&[Part::Position], &[Part::X, Part::Y]],
                Part::State if function <= Function::EmptySquare => {
                    &[&[Part::State], &[Part::Pieces], &[Part::Player, Part::Pieces]]
                }
                Part::State => &[&[Part::State], &[Part::Player, Part::Pieces]],
                _ => &[&[Part::Direction]],
            };
            let mut longer = Vec::new();
            for (order, &spelling) in
                orders.iter().flat_map(|order| spellings.iter().map(move |s| (order, s)))
            {
                for place in (0..=order.len()).rev() {
                    longer.push([&order[..place], &[spelling], &order[place..]].concat());
                }
            }
            orders = longer;
        }
        let mut shapes = Shape::free(function);
        for parts in orders.iter().map(|order| order.concat()) {
            shapes.push(Shape::of(vec![parts.clone()]));
            shapes.push(Shape::of(parts.into_iter().map(|part| vec![part]).collect()));
        }
        if function == Function::Show {
            let outputs = [Output::PrintsAndReturnsSomething, Output::ReturnsText];
            shapes.extend(outputs.map(|output| Shape { output, ..Shape::handout(function) }));
        }
        shapes
    }

    pub fn has_free_arguments(&self, function: Function) -> bool {
        Shape::free(function).iter().any(|free| free.arguments == self.arguments)
    }

    /// The arguments as they follow the function's name, with each part spelt by `spell`.
    pub fn spelt(&self, spell: impl Fn(Part) -> String) -> String {
        let tuple = |parts: &Vec<Part>| match parts[..] {
            [only] => spell(only),
            _ => format!("({})", Vec::from_iter(parts.iter().map(|&part| spell(part))).join(", ")),
        };
        Vec::from_iter(self.arguments.iter().map(tuple)).join(" ")
    }

    /// An ML function that makes the driver's calls of the student's function `name`. It compiles
    /// only if the shape fits.
    pub fn caller(&self, function: Function, name: &str, names: &Names) -> String {
        let spell_answer = match (function, self.output) {
            (Function::LegalPos | Function::EmptySquare, _) => "bool",
            (Function::Color | Function::Flanks, _) => "int",
            (Function::Move, _) => "state",
            (Function::Show, Output::AsAsked) => "printing",
            (Function::Show, Output::PrintsAndReturnsSomething) => "anything",
            (Function::Show, Output::ReturnsText) => "text",
        };
        // The student may have made it infix. SML/NJ allows `op` only before a plain name.
        let op = if name.contains('.') { "" } else { "op " };
        use Part::*;
        let [p, x, y, s, player, pieces, d] =
            [Position, X, Y, State, Player, Pieces, Direction].map(|part| names.variable(part));
        format!(
            "(fn ({p} as ({x}, {y}), {s} as ({player}, {pieces}), {d}) => {}.{spell_answer} (({op}{name}) {}))",
            names.driver(),
            self.spelt(|part| names.variable(part))
        )
    }

    /// A definition of `name` that defers to the right `function`. It follows `fun`, `val` or `and`.
    pub fn deferring(&self, name: &str, function: Function, is_fun: bool, names: &Names) -> String {
        let has = |part: Part| self.arguments.concat().contains(&part);
        let given = |part: Part| if has(part) { names.variable(part) } else { "1".to_owned() };
        let whole = |part: Part| match part {
            Part::Position if !has(part) => format!("({}, {})", given(Part::X), given(Part::Y)),
            Part::State if !has(part) => {
                format!("({}, {})", given(Part::Player), given(Part::Pieces))
            }
            _ => given(part),
        };
        let body =
            format!("{}.{function} {}", names.right(), Shape::handout(function).spelt(whole));
        self.definition(name, is_fun, |part| names.variable(part), &body)
    }

    /// A definition with the handout's result type that only raises, so that the code around it compiles.
    pub fn placeholder(&self, function: Function, is_fun: bool) -> String {
        let result = ["bool", "int", "bool", "int", STATE, "unit"][function as usize];
        let body = format!("((raise General.Match) : {result})");
        let pattern = |part: Part| match part {
            Part::Position | Part::Direction => format!("(_ : {POSITION})"),
            _ => "_".to_owned(),
        };
        self.definition(function.name(), is_fun, pattern, &body)
    }

    fn definition(
        &self,
        name: &str,
        is_fun: bool,
        pattern: impl Fn(Part) -> String,
        body: &str,
    ) -> String {
        if is_fun {
            return format!("{name} {} = {body} ", self.spelt(pattern));
        }
        let one = |parts: &Vec<Part>| {
            format!("fn {} => ", Shape::of(vec![parts.clone()]).spelt(&pattern))
        };
        format!("{name} = {}{body} ", String::from_iter(self.arguments.iter().map(one)))
    }

    /// A line that gives the student's function `name` the handout's type.
    pub fn adapter(&self, function: Function, name: &str) -> String {
        let has = |part: Part| self.arguments.concat().contains(&part);
        let pattern = Shape::handout(function).spelt(|part| match part {
            Part::Position if !has(part) => "(x, y)".to_owned(),
            Part::State if !has(part) => "(player, pieces)".to_owned(),
            _ => part.letter().to_owned(),
        });
        let call = format!("{name} {}", self.spelt(|part| part.letter().to_owned()));
        match self.output {
            Output::ReturnsText => format!("val {function} = fn {pattern} => print ({call});"),
            _ => format!("val {function} = fn {pattern} => {call};"),
        }
    }
}
