//! A diagram as SVG.

use super::diagram::Diagram;
use crate::game::Score;
use crate::{Color, Position, emptysquare, legalpos};

/// The side of a square. The labels take up one more along the top and the left.
const SIDE: i32 = 30;

fn centre((x, y): Position) -> (i32, i32) {
    (x * SIDE + 5, (9 - y) * SIDE + 5)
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
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 264 264\" width=\"264\" \
             height=\"264\" role=\"img\" aria-label=\"An Othello board with {black} black and \
             {white} white discs\"><path d=\"M20 20h240v240H20z\" fill=\"#2e7d4f\"/>\
             <path d=\"{grid}\" stroke=\"#17452b\"/><g font-family=\"sans-serif\" \
             font-size=\"12\" text-anchor=\"middle\" fill=\"#777\">{}</g>{}</svg>",
            String::from_iter(labels),
            String::from_iter(discs.chain(dots).chain(frames)),
        )
    }
}
