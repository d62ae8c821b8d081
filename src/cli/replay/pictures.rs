//! `--to html` and `--to svg`, for games and scripts alike.

use crate::picture::slides::Slide;
use crate::picture::{self, Axes};
use crate::playground::embed::Opening;
use crate::playground::language::Language;

/// A playground that holds all of `text`, and opens at one of its boards.
pub fn page(title: &str, text: &str, step: usize, axes: Axes) -> String {
    Opening { title, text, step, axes, language: Language::of_axes(axes) }.page()
}

/// The last board, or all of them.
pub fn svg(slides: &[Slide], all: bool) -> String {
    let panel =
        |slide: &Slide| (format!("{}\n{}", slide.heading, slide.outcome), slide.diagram.clone());
    match slides.last() {
        Some(last) if !all => last.diagram.clone().dot([]).svg() + "\n",
        _ => picture::sheet(&Vec::from_iter(slides.iter().map(panel))) + "\n",
    }
}
