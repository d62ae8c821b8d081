//! What must be known of a language to read it, and what reading it gives.

use std::ops::Range;

use crate::script::token::{Kind, Token};

pub struct Syntax {
    /// Cuts a text into tokens, comments included.
    pub lex: fn(&str) -> Vec<Token<'_>>,
    pub keywords: &'static [&'static str],
    /// Other words that nobody would rename, such as `true`.
    pub built_in: &'static [&'static str],
    /// The word that comes before a function's name where it is defined.
    pub defining: &'static str,
    /// The words that open a block which `end` closes.
    pub blocks: &'static [&'static str],
    /// Whether a name is known only below its definition.
    pub is_ordered: bool,
    /// Cuts tokens, without their comments, into statements.
    pub cut: fn(&[Token]) -> Vec<Statement>,
    /// The names from outside that these tokens may use.
    pub uses: for<'a> fn(&[Token<'a>]) -> Vec<&'a str>,
}

/// Something that stands at the top of a file, or of a module in it. Its ranges count tokens.
#[derive(Clone)]
pub struct Statement {
    pub tokens: Range<usize>,
    /// The outermost module that holds it, or else itself.
    pub top: Range<usize>,
    /// Whether each bracket and block in it is closed.
    pub is_balanced: bool,
    pub role: Role,
    pub names: Vec<Name>,
    /// The modules that it stands in, as in `Othello.Rules.`, or nothing.
    pub path: String,
    /// Whether the end of the file cannot call what it defines, as with a method.
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It defines functions or values.
    Code,
    /// It is run for its effect, as `show(init);` is.
    Expression,
    /// It defines a type or brings names into scope, so any other statement may need it.
    Scope,
}

/// A name that a statement defines.
#[derive(Clone)]
pub struct Name {
    pub at: usize,
    /// From the name, or the pattern that holds it, to the end of its definition.
    pub tokens: Range<usize>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Its parameters follow its name.
    Function,
    /// It is a value, and that value is written as a function.
    Lambda,
    Value,
    /// It is one of several things that a statement does, so it cannot be replaced alone.
    Part,
}

/// A [`Name`], with what its statement says of it.
#[derive(Clone)]
pub struct Definition<'a> {
    pub name: &'a str,
    /// The index of the name's token.
    pub at: usize,
    pub line: usize,
    pub tokens: Range<usize>,
    pub form: Form,
    /// The index of its statement.
    pub statement: usize,
}

impl Definition<'_> {
    pub fn is_function(&self) -> bool {
        matches!(self.form, Form::Function | Form::Lambda)
    }
}

impl PartialEq for Definition<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

/// A name without the structures in front of it, or Rust's `r#`.
pub fn bare(name: &str) -> &str {
    name.rsplit(['.', '#']).next().unwrap_or(name)
}

/// The names among some tokens, and those that a string such as `"{count} discs"` fills in.
pub fn words<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut found = Vec::new();
    for token in tokens {
        if token.kind == Kind::Word {
            found.push(bare(token.text));
        } else if token.kind == Kind::Quoted {
            let fields = token.text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
            let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
            found.extend(fields.flat_map(|field| field.split(is_gap)));
        }
    }
    found
}

impl Syntax {
    /// A language that is only cut into tokens.
    pub const fn of_tokens(
        lex: fn(&str) -> Vec<Token<'_>>,
        keywords: &'static [&'static str],
    ) -> Syntax {
        Syntax {
            lex,
            keywords,
            built_in: &["true", "false"],
            defining: "",
            blocks: &[],
            is_ordered: false,
            cut: |_| Vec::new(),
            uses: words,
        }
    }

    pub fn is_keyword(&self, word: &str) -> bool {
        self.keywords.contains(&word)
    }

    pub fn is_built_in(&self, word: &str) -> bool {
        self.built_in.contains(&word)
    }

    /// What closes this token, if it opens a bracket or a block.
    pub fn closer(&self, token: &str) -> Option<&'static str> {
        match token {
            "(" => Some(")"),
            "[" => Some("]"),
            "{" => Some("}"),
            _ => self.blocks.contains(&token).then_some("end"),
        }
    }

    pub fn closes(&self, token: &str) -> bool {
        matches!(token, ")" | "]" | "}") || (token == "end" && !self.blocks.is_empty())
    }

    /// The indices of the tokens that no bracket or block among them holds. An opener is one of
    /// them, and its closer is not.
    pub fn outermost(&self, tokens: &[Token]) -> Vec<usize> {
        let (mut depth, mut found) = (0_usize, Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            if depth == 0 {
                found.push(at);
            }
            depth += usize::from(self.closer(token.text).is_some());
            depth = depth.saturating_sub(usize::from(self.closes(token.text)));
        }
        found
    }

    /// The words and brackets that follow the name at this token, each as a range of tokens. They
    /// are its arguments or, where it is defined, its parameters.
    pub fn arguments(&self, tokens: &[Token], name: usize) -> Vec<Range<usize>> {
        const LONGEST: usize = 300;
        let rest = &tokens[name + 1..tokens.len().min(name + 1 + LONGEST)];
        let mut bounds = self.outermost(rest);
        bounds.push(rest.len());
        let is_argument = |pair: &&[usize]| match rest[pair[0]] {
            Token { kind: Kind::Symbol, text, .. } => matches!(text, "(" | "["),
            Token { text, column, .. } => !self.is_keyword(text) && column > 1,
        };
        let arguments = bounds.windows(2).take_while(is_argument);
        arguments.map(|pair| name + 1 + pair[0]..name + 1 + pair[1]).collect()
    }
}
