//! The docs, followed word for word.

use std::path::Path;
use std::process::Command;

use crate::support::pages::{ROOT, blocks};
use crate::support::run::{finish, outflank};
use crate::support::work::Desk;

/// The README, and each page in the readers' folders.
fn pages() -> Vec<String> {
    let in_folder = |reader: &'static str| {
        let entries = std::fs::read_dir(format!("{ROOT}/docs/{reader}")).unwrap();
        entries.map(move |entry| format!("docs/{reader}/{}", entry.unwrap().file_name().display()))
    };
    let all = ["student", "teacher", "programmer", "maintainer"].into_iter().flat_map(in_folder);
    all.filter(|page| page.ends_with(".md"))
        .chain(
            ["README.md", "docs/changelog.md", "docs/compatibility.md", "docs/glossary.md"]
                .map(str::to_owned),
        )
        .collect()
}

#[test]
fn every_link_leads_to_its_page_and_heading() {
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let anchor = |line: &str| {
        let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages().iter().map(|page| Path::new(ROOT).join(page)) {
        let text = read(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || read(&target).lines().any(|line| anchor(line) == heading);
            assert!(target.is_file() && (heading.is_empty() || has_heading()), "{page:?}: {link}");
        }
    }
}

#[test]
fn the_tutorial_shows_the_answers_that_are_given() {
    let shown = String::from_iter(
        blocks("docs/student/tutorial.md").into_iter().map(|(_, body)| body + "\n"),
    );
    let typed = String::from_iter(shown.lines().filter_map(|line| line.strip_prefix("- ")));
    assert_eq!(outflank(&["replay", "-", "--axes", "handout"], typed).stdout, shown);
}

/// `sh` blocks must succeed, and `sh fault` blocks end with status 1. A `text` block after one is a
/// part of what it prints. `.ci/run` covers the `sh setup` blocks, which build the project.
/// `sh interactive` blocks wait for a person, and have tests of their own.
#[test]
fn with_poly_every_command_in_the_docs_runs() {
    let programs = Path::new(env!("CARGO_BIN_EXE_outflank")).parent().unwrap();
    let mut ran = 0;
    for page in pages() {
        let (desk, mut printed) = (Desk::new(), String::new());
        std::os::unix::fs::symlink(format!("{ROOT}/docs"), desk.path("docs")).unwrap();
        for (fence, body) in blocks(&page) {
            if fence == "text" {
                assert!(printed.contains(&body), "{page} shows what is not printed:\n{printed}");
            } else if fence == "sh" || fence == "sh fault" {
                let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
                let run = finish(
                    Command::new("bash")
                        .args(["-ec", &body])
                        .current_dir(desk.path(""))
                        .env("PATH", path),
                    "",
                );
                assert_eq!(run.exit, i32::from(fence != "sh"), "{page}: {body}\n{}", run.all());
                (printed, ran) = (run.stdout, ran + 1);
            }
        }
    }
    assert!(ran > 10);
}
