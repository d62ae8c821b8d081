//! The docs, followed word for word.

use std::process::Command;

use crate::run::finish;
use crate::work::Desk;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each fenced block of a page: what follows the fence, and the text.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(format!("{ROOT}/{page}")).unwrap();
    let fenced =
        text.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    fenced.map(|(fence, body)| (fence.to_owned(), body.to_owned())).collect()
}

/// `sh` blocks must succeed, and `sh fault` blocks end with status 1. A `text` block after one is a
/// part of what it prints. `.ci/run` covers the `sh setup` blocks, which build the project.
#[test]
fn every_command_in_the_docs_runs() {
    let pages = std::fs::read_dir(format!("{ROOT}/docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_outflank")).parent().unwrap();
    let mut ran = 0;
    for page in pages.filter(|page| page.ends_with(".md")).chain(["README.md".to_owned()]) {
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

#[test]
fn every_snippet_in_the_lesson_prints_what_it_says() {
    let (desk, mut ran) = (Desk::new(), 0);
    for (language, body) in blocks("docs/scoping.md") {
        let command = match language.as_str() {
            "perl" | "ruby" => format!("{language} -w snippet"),
            "c" => "cc -Wall -Werror -x c snippet && ./a.out".to_owned(),
            _ => continue,
        };
        let run = finish(
            Command::new("sh")
                .args(["-c", &command])
                .current_dir(desk.put("snippet", &body).path("")),
            "",
        );
        let said = body.split("prints: ").nth(1).unwrap().lines().next().unwrap();
        assert_eq!((run.stdout.trim_end(), run.stderr.as_str()), (said, ""));
        ran += 1;
    }
    assert_eq!(ran, 5);
}
