//! `--to html` and `--to svg`, for games and scripts alike.

use anyhow::{Context, Result};

use super::session::{Arguments, Target};
use crate::picture::slides::Slide;
use crate::picture::{self, Axes};

pub fn drawn(slides: &[Slide], title: &str, axes: Axes, arguments: &Arguments) -> Result<String> {
    let last = slides.last().context("it has no board to draw")?;
    if arguments.to == Some(Target::Html) {
        return Ok(picture::page_of_slides(slides, title, axes));
    }
    if arguments.all {
        let panel = |slide: &Slide| {
            (format!("{}\n{}", slide.heading, slide.outcome), slide.diagram.clone())
        };
        return Ok(picture::sheet(&Vec::from_iter(slides.iter().map(panel))) + "\n");
    }
    Ok(last.diagram.clone().dot([]).svg() + "\n")
}
