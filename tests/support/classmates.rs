//! Two students, of whom Kite tries to load the work of Wren.

use serde_json::Value;

use super::work::Desk;

/// It is in a comment of Wren's, so it must be in nothing that Kite gets.
pub const PRIVATE: &str = "only wren wrote this";

/// Holds Kite, who comes first, to have no mark and nothing of Wren's.
pub fn kite_gains_nothing(desk: &Desk, arguments: &str) -> Vec<Value> {
    let _ = std::fs::remove_dir_all(desk.path("marks"));
    let results = desk.results(&format!("grade {arguments} --out marks"));
    assert!(results[0]["score"].is_null(), "{arguments}: {}", results[0]);
    let pages = std::fs::read_dir(desk.path("marks/students")).unwrap().map(Result::unwrap);
    // Kite's page is the first by name, as Kite's result is.
    let page = pages.map(|page| page.path()).min().unwrap();
    let page = std::fs::read_to_string(page).unwrap();
    let heading = format!("<h1>{}", results[0]["student"].as_str().unwrap());
    assert!(page.contains(&heading) && !page.contains(PRIVATE), "{arguments}: {page}");
    results
}
