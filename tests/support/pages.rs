//! Reading the manual.

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each fenced block of a page: what follows the fence, and the text.
pub fn blocks(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(format!("{ROOT}/{page}")).unwrap();
    let fenced =
        text.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    fenced.map(|(fence, body)| (fence.to_owned(), body.to_owned())).collect()
}
