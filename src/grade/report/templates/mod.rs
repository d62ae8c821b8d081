//! The templates of the pages. They escape all that they are given.

use std::sync::LazyLock;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Environment, HtmlEscape, Value};

use crate::grade::rubric::rounded;
use crate::printable::printable;
use crate::testing::evidence::{Panel, visible};

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let sources = [
        ("base.html", include_str!("base.html")),
        ("evidence.html", include_str!("evidence.html")),
        ("line.html", include_str!("line.html")),
        ("bill.html", include_str!("bill.html")),
        ("student.html", include_str!("student.html")),
        ("class.html", include_str!("class.html")),
        ("junit.xml", include_str!("junit.xml")),
    ];
    sources
        .into_iter()
        .for_each(|(name, source)| templates.add_template(name, source).expect("a fixed template"));
    templates.add_filter("points", |points: f64| rounded(points).to_string());
    // What stands between backticks is code.
    templates.add_filter("prose", |text: &str| {
        let part = |(n, part)| {
            if n % 2 == 1 {
                format!("<code>{}</code>", HtmlEscape(part))
            } else {
                HtmlEscape(part).to_string()
            }
        };
        Value::from_safe_string(text.split('`').enumerate().map(part).collect())
    });
    // A line of source, with the columns from one number up to the other marked.
    templates.add_filter("marked", |line: &str, from: usize, to: usize| {
        let part = |skipped: usize, count: usize| {
            HtmlEscape(&visible(&String::from_iter(line.chars().skip(skipped).take(count))))
                .to_string()
        };
        let inside = Some(part(from, to.saturating_sub(from))).filter(|inside| !inside.is_empty());
        Value::from_safe_string(format!(
            "{}<mark>{}</mark>{}",
            part(0, from),
            inside.unwrap_or(" ".to_owned()),
            part(to, usize::MAX)
        ))
    });
    templates.add_function("svg", |board: String, console: bool, marked: Vec<Vec<i32>>| {
        let marked = marked.iter().filter_map(|at| Some((*at.first()?, *at.get(1)?))).collect();
        let panel = Panel { title: String::new(), board, console, marked };
        Value::from_safe_string(panel.diagram().map(|diagram| diagram.svg()).unwrap_or_default())
    });
    templates
});

pub fn render(template: &str, context: serde_json::Value) -> Result<String> {
    Ok(finished(&TEMPLATES.get_template(template)?.render(Serde(context))?))
}

/// Renders a template from elsewhere, which may use these.
pub fn render_own(name: &str, source: &str, context: serde_json::Value) -> Result<String> {
    Ok(finished(&TEMPLATES.render_named_str(name, source, Serde(context))?))
}

/// Control characters are not allowed in XML even when escaped, so they are spelt out.
fn finished(page: &str) -> String {
    printable(page).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}") + "\n"
}
