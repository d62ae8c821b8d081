//! Pages in a real browser.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::run::{finish, outflank};
use crate::support::work::Desk;

/// Opens a page in a frame of this width, and gives the value of `script`, where `d` is its document.
fn evaluate(desk: &Desk, page: &str, width: u32, script: &str) -> Value {
    let frame = format!(
        "<iframe src='{page}' width={width} height=800></iframe><pre></pre><script>onload = () => {{
         const d = frames[0].document; document.querySelector('pre').textContent = JSON.stringify({script}) }}</script>"
    );
    desk.put("frame.html", frame);
    let mut chromium = Command::new("chromium");
    chromium.args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom".split(' '));
    if finish(Command::new("id").arg("-u"), "").stdout.trim() == "0" {
        chromium.arg("--no-sandbox");
    }
    let dom = finish(
        chromium
            .arg(format!("--user-data-dir={}", desk.path("profile").display()))
            .arg(desk.path("frame.html")),
        "",
    )
    .stdout;
    serde_json::from_str(dom.split("<pre>").nth(1).unwrap().split("</pre>").next().unwrap())
        .unwrap()
}

const FITS: &str = "d.documentElement.scrollWidth <= d.documentElement.clientWidth";

#[test]
fn reports_show_their_boards_and_fit_wide_and_narrow_windows() {
    let desk = Desk::new();
    outflank(
        &["grade", "docs/class/submissions", "--out", desk.path("marks").to_str().unwrap()],
        "",
    );
    let boards =
        "[...d.querySelectorAll('svg')].filter(s => s.getBoundingClientRect().width > 200).length";
    let first = "d.querySelector('.fault h3').textContent";
    let link = evaluate(
        &desk,
        "marks/class.html",
        1200,
        "d.querySelectorAll('.fault')[1].querySelector('a').getAttribute('href')",
    );
    for width in [1200, 360] {
        let seen =
            evaluate(&desk, "marks/class.html", width, &format!("[{FITS}, {boards}, {first}]"));
        assert_eq!(seen, json!([true, 4, "2 students: flanks counts a run that reaches the edge"]));
        let seen = evaluate(
            &desk,
            &format!("marks/{}", link.as_str().unwrap()),
            width,
            &format!("[{FITS}, {boards}, {first}]"),
        );
        assert_eq!(seen, json!([true, 3, "move never looks up and to the left"]));
    }
}
