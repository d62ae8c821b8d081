//! A diagram as SVG.

use super::diagram::Diagram;
use crate::game::Score;
use crate::rules::ray;
use crate::{Color, Direction, Position, emptysquare, legalpos};

/// The side of a square. The labels take up one more along the top and the left.
const SIDE: i32 = 30;

fn centre((x, y): Position) -> (i32, i32) {
    (x * SIDE + 5, (9 - y) * SIDE + 5)
}

/// Other people's text, made safe to stand between tags.
#[cfg(feature = "cli")]
fn escaped(text: &str) -> String {
    let text = crate::printable::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// It goes to the middle of the last square in its direction, or a little way if there is none.
fn arrow((from, direction @ (dx, dy)): (Position, Direction)) -> String {
    let (x, y) = centre(from);
    let steps = ray(from, direction).count() as f64;
    let length = steps.max(0.45) * f64::from(SIDE) * f64::from(dx).hypot(f64::from(dy));
    let degrees = -f64::from(dy).atan2(f64::from(dx)).to_degrees();
    format!(
        "<path transform=\"translate({x} {y}) rotate({degrees:.0})\" d=\"M0 0H{length:.0}m-7-6l7 \
         6l-7 6\" fill=\"none\" stroke=\"#ff7a45\" stroke-width=\"3\"/>"
    )
}

/// Diagrams as one picture, three to a row, each above a caption of one or two lines.
#[cfg(feature = "cli")]
pub(crate) fn sheet(panels: &[(String, Diagram)]) -> String {
    const ACROSS: usize = 3;
    const WIDTH: usize = 280;
    const HEIGHT: usize = 310;
    let line = |(n, text): (usize, &str)| {
        let text = escaped(&crate::printable::excerpt(text, 38));
        format!("<text x=\"140\" y=\"{}\">{text}</text>", 281 + 15 * n)
    };
    let panel = |(n, (caption, diagram)): (usize, &(String, Diagram))| {
        format!(
            "<g transform=\"translate({} {})\">{}<g font-family=\"sans-serif\" \
             font-size=\"12\" text-anchor=\"middle\">{}</g></g>",
            n % ACROSS * WIDTH,
            n / ACROSS * HEIGHT,
            diagram.svg(),
            String::from_iter(caption.lines().enumerate().map(line))
        )
    };
    let (width, height) =
        (panels.len().min(ACROSS) * WIDTH, panels.len().div_ceil(ACROSS) * HEIGHT);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{width}\" height=\"{height}\"><path d=\"M0 0h{width}v{height}H0z\" \
         fill=\"#fff\"/>{}</svg>",
        String::from_iter(panels.iter().enumerate().map(panel))
    )
}

impl Diagram {
    /// The diagram as one self-contained `<svg>` element.
    pub fn svg(&self) -> String {
        let Score { black, white } = Score::of(&self.state);
        let grid: String =
            (0..=8).map(|n| format!("M20 {0}h240M{0} 20v240", 20 + n * SIDE)).collect();
        let labels = (1..=8).map(|n| {
            let ((x, y), (column, row)) = (centre((n, n)), self.axes.labels((n, n)));
            format!(
                r#"<text x="{x}" y="14">{column}</text><text x="10" y="{}">{row}</text>"#,
                y + 4
            )
        });
        let discs = self.state.pieces().map(|(at, color)| {
            let ((x, y), fill) = (centre(at), if color == Color::Black { "#111" } else { "#fff" });
            format!(r##"<circle cx="{x}" cy="{y}" r="12" fill="{fill}" stroke="#111"/>"##)
        });
        let dots = self.dotted.iter().filter(|&&at| emptysquare(at, &self.state)).map(|&at| {
            let (x, y) = centre(at);
            format!(r##"<circle cx="{x}" cy="{y}" r="4" fill="#ffd84d"/>"##)
        });
        let frames = self.marked.iter().filter(|&&at| legalpos(at)).map(|&at| {
            let (x, y) = centre(at);
            format!(
                r##"<path d="M{} {}h28v28h-28z" fill="none" stroke="#ffd84d" stroke-width="3"/>"##,
                x - 14,
                y - 14
            )
        });
        let numbers = self.numbers.iter().map(|&(at, number)| {
            let (x, y) = centre(at);
            format!(
                "<text x=\"{x}\" y=\"{}\" font-family=\"sans-serif\" font-size=\"17\" \
                 font-weight=\"bold\" text-anchor=\"middle\" fill=\"#ffd84d\">{number}</text>",
                y + 6
            )
        });
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 264 264\" width=\"264\" \
             height=\"264\" role=\"img\" aria-label=\"An Othello board with {black} black and \
             {white} white discs\"><path d=\"M20 20h240v240H20z\" fill=\"#2e7d4f\"/>\
             <path d=\"{grid}\" stroke=\"#17452b\"/><g font-family=\"sans-serif\" \
             font-size=\"12\" text-anchor=\"middle\" fill=\"#777\">{}</g>{}</svg>",
            String::from_iter(labels),
            String::from_iter(
                discs.chain(dots).chain(frames).chain(numbers).chain(self.arrow.map(arrow))
            ),
        )
    }
}
