//! What a marker should see in a credit-card program's source.

use crate::grade::findings::{Note, Remark};
use crate::grade::source::{Kind, SourceFile, Token};

/// Output cannot show whether the logic was kept, so the plainest sign that it was not is noted.
pub fn remarks(file: &SourceFile) -> Vec<Remark> {
    let (language, tokens) = (file.language(), file.language().tokens(&file.text));
    // In C, a name and its parameters stand before a brace.
    let starts_subroutine = |rest: &[Token]| match rest {
        [word, ..] if word.text == "sub" => true,
        [name, open, later @ ..] if name.kind == Kind::Word && open.text == "(" => {
            let mut later =
                later.iter().take(100).skip_while(|token| !"();{}".contains(token.text));
            let has_body =
                later.next().zip(later.next()).is_some_and(|(a, b)| (a.text, b.text) == (")", "{"));
            has_body && name.text != "main" && !language.syntax().is_keyword(name.text)
        }
        _ => false,
    };
    let has_subroutines = (0..tokens.len()).any(|at| starts_subroutine(&tokens[at..]));
    Vec::from_iter((!has_subroutines).then(|| Remark::on_file(Note::NoSubroutines)))
}
