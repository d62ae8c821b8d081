//! The little of ML's grammar that test cases use.

use super::step::ScriptError;
use super::token::{Kind, Token, tokens};
use crate::call::Function;
use crate::printable::excerpt;

/// How deeply brackets and calls may nest.
pub(super) const MAX_DEPTH: usize = 100;

/// Keywords that only a program has.
const PROGRAM_WORDS: &str = "fun fn let local if case while datatype exception structure open use \
                             raise handle and andalso orelse not div mod before";

const NOT_ML: &str = "This reads test cases (`val` bindings and calls of the six functions) and \
                      is not an ML interpreter";

fn is_program_word(word: &str) -> bool {
    PROGRAM_WORDS.split(' ').any(|known| known == word)
}

pub(super) struct Expression<'a> {
    pub first: Token<'a>,
    pub form: Form<'a>,
}

pub(super) enum Form<'a> {
    Int(i32),
    Name(&'a str),
    Tuple(Vec<Expression<'a>>),
    List(Vec<Expression<'a>>),
    /// `(a; b)`
    Sequence(Vec<Expression<'a>>),
    Call(Function, Box<Expression<'a>>),
}

/// `val pattern = expression`, or an expression alone.
pub(super) struct Statement<'a> {
    pub line: usize,
    pub source: &'a str,
    pub pattern: Option<Expression<'a>>,
    pub expression: Expression<'a>,
}

pub(super) struct Parser<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str) -> Parser<'a> {
        let mut tokens = tokens(source);
        tokens.retain(|token| token.kind != Kind::Comment);
        Parser { source, tokens, next: 0 }
    }

    /// The next statement, or `None` at the end. The handout's `type` definitions are passed over.
    pub fn statement(&mut self) -> Result<Option<Statement<'a>>, ScriptError> {
        loop {
            if self.eat("type") {
                self.skip_type(0)?;
                self.expect("=")?;
                self.skip_type(0)?;
            } else if self.is_at_pasted_prompt() {
                self.next += 1;
            } else if !self.eat(";") {
                break;
            }
        }
        let Some(first) = self.peek() else { return Ok(None) };
        let mut pattern = None;
        if self.eat("val") {
            pattern = Some(self.expression(0, false)?);
            self.expect("=")?;
        }
        let expression = self.expression(0, true)?;
        self.end_of_statement(&expression)?;
        let source = &self.source[first.start..self.tokens[self.next - 1].end()];
        Ok(Some(Statement { line: first.line, source, pattern, expression }))
    }

    /// Is the next token ML's prompt, copied along with a statement?
    fn is_at_pasted_prompt(&self) -> bool {
        matches!(&self.tokens[self.next..], [dash, word, ..] if dash.text == "-" && word.kind == Kind::Word)
    }

    /// After an error, this says whether more text could have put it right.
    #[cfg(feature = "cli")]
    pub fn has_run_out(&self) -> bool {
        self.peek().is_none_or(|next| next.text.starts_with("(*"))
    }

    /// Semicolons are optional, so what follows must plainly be another statement.
    fn end_of_statement(&self, expression: &Expression) -> Result<(), ScriptError> {
        let Some(next) = self.peek() else { return Ok(()) };
        let on_new_line = next.line > self.tokens[self.next - 1].line;
        let cause = match (next.text, &expression.form) {
            (";" | "val" | "type", _) => return Ok(()),
            (word, _) if Function::named(word).is_some() => return Ok(()),
            (word, _) if is_program_word(word) => return Err(self.unexpected("`;`")),
            ("=", _) => format!("{NOT_ML}. To check an answer, write `val 1 = flanks(...)`"),
            (operator, _) if next.kind == Kind::Symbol && !"()[],".contains(operator) => {
                format!("`{}` is an operator. {NOT_ML}", excerpt(operator, 30))
            }
            _ if on_new_line => return Ok(()),
            (_, Form::Name(name)) => {
                return Err(ScriptError::at(expression.first, no_function(name)));
            }
            (_, Form::Call(function, _))
                if next.kind != Kind::Broken && !")],".contains(next.text) =>
            {
                format!("{function} takes its arguments as one tuple: {}", function.signature())
            }
            _ => return Err(self.unexpected("`;` or the next test case")),
        };
        Err(ScriptError::at(next, cause))
    }

    /// An expression with any annotations. Where `calls` is false it is a pattern.
    fn expression(&mut self, depth: usize, calls: bool) -> Result<Expression<'a>, ScriptError> {
        let expression = self.atom(depth, calls)?;
        while self.eat(":") {
            self.skip_type(depth)?;
        }
        Ok(expression)
    }

    fn atom(&mut self, depth: usize, calls: bool) -> Result<Expression<'a>, ScriptError> {
        let first = self.deeper(depth, "a value")?;
        let is_keyword = |word| is_program_word(word) || word == "val" || word == "type";
        let form = match (first.kind, first.text) {
            (Kind::Number, digits) => {
                let number = digits.replace('~', "-").parse().map_err(|_| {
                    let digits = excerpt(digits, 30);
                    ScriptError::at(first, format!("`{digits}` is not a 32-bit decimal integer"))
                })?;
                self.next += 1;
                Form::Int(number)
            }
            (Kind::Word, word) if !is_keyword(word) => {
                self.next += 1;
                match Function::named(word).filter(|_| calls) {
                    Some(function) => Form::Call(function, Box::new(self.atom(depth + 1, true)?)),
                    None => Form::Name(word),
                }
            }
            (_, "[") => Form::List(self.items("]", depth, calls)?.0),
            (_, "(") => match self.items(")", depth, calls)? {
                (mut only, _) if only.len() == 1 => return Ok(only.remove(0)),
                (items, ";") => Form::Sequence(items),
                (items, _) => Form::Tuple(items),
            },
            _ => return Err(self.unexpected("a value")),
        };
        Ok(Expression { first, form })
    }

    /// What stands between the bracket here and `close`, and the separator that it uses.
    fn items(
        &mut self,
        close: &str,
        depth: usize,
        calls: bool,
    ) -> Result<(Vec<Expression<'a>>, &'static str), ScriptError> {
        self.next += 1;
        if self.eat(close) {
            return Ok((Vec::new(), ","));
        }
        let mut items = vec![self.expression(depth + 1, calls)?];
        let sequence = close == ")" && self.peek().is_some_and(|next| next.text == ";");
        let separator = if sequence { ";" } else { "," };
        while self.eat(separator) {
            items.push(self.expression(depth + 1, calls)?);
        }
        if !self.eat(close) {
            return Err(self.unexpected(&format!("`{separator}` or `{close}`")));
        }
        Ok((items, separator))
    }

    /// Types are not checked here: each function checks the arguments that it is given.
    fn skip_type(&mut self, depth: usize) -> Result<(), ScriptError> {
        loop {
            let first = self.deeper(depth, "a type")?;
            if self.eat("(") {
                self.skip_type(depth + 1)?;
                self.expect(")")?;
            } else if first.kind == Kind::Word && first.text != "val" {
                self.next += 1;
            } else {
                return Err(self.unexpected("a type"));
            }
            while self.eat("list") {}
            if !self.eat("*") {
                return Ok(());
            }
        }
    }

    /// The next token, which opens something nested `depth` deep.
    fn deeper(&self, depth: usize, wanted: &str) -> Result<Token<'a>, ScriptError> {
        let next = self.peek().ok_or_else(|| self.unexpected(wanted))?;
        if depth > MAX_DEPTH {
            return Err(ScriptError::at(next, format!("this is nested over {MAX_DEPTH} deep")));
        }
        Ok(next)
    }

    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.get(self.next).copied()
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is_some_and(|next| next.text == text);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<(), ScriptError> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn unexpected(&self, wanted: &str) -> ScriptError {
        let Some(found) = self.peek() else {
            let after = |last: &Token| (last.line, last.column + last.text.chars().count());
            let (line, column) = self.tokens.last().map_or((1, 1), after);
            let cause = format!("expected {wanted}, but the text ends");
            return ScriptError { line, column, cause };
        };
        let cause = match found.text {
            word if is_program_word(word) => format!("`{word}` belongs in a program. {NOT_ML}"),
            text if text.starts_with("(*") => "this comment is never closed with `*)`".to_owned(),
            "-" | "\u{2212}" => {
                format!("expected {wanted}, found `-`: ML writes minus one as `~1`")
            }
            text => format!("expected {wanted}, found `{}`", excerpt(text, 30)),
        };
        ScriptError::at(found, cause)
    }
}

fn no_function(name: &str) -> String {
    let meant = Function::meant_by(name);
    let known = meant.map_or(Function::ALL.map(Function::name).join(", "), |f| f.name().to_owned());
    format!("`{}` is not one of the six functions: try {known}", excerpt(name, 40))
}
