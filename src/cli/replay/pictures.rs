//! `--to svg`, for games and scripts alike.

use crate::picture;
use crate::picture::slides::Slide;

/// The last board, or all of them.
pub fn svg(slides: &[Slide], all: bool) -> String {
    let panel =
        |slide: &Slide| (format!("{}\n{}", slide.heading, slide.outcome), slide.diagram.clone());
    match slides.last() {
        Some(last) if !all => last.diagram.clone().dot([]).svg() + "\n",
        _ => picture::sheet(&Vec::from_iter(slides.iter().map(panel))) + "\n",
    }
}
