//! The guards, under both ML compilers.

use crate::support::work::{Desk, ML, edited, verdict};

#[test]
fn ml_is_confined_too_and_leaves_no_process_behind() {
    let desk = Desk::new();
    let secret = desk.put("secret", "42").path("secret");
    let nap = format!("77.{}", std::process::id());
    let attempt = format!(
        "val peeked = (TextIO.openIn \"{}\"; true) handle _ => false; \
         val _ = OS.Process.system \"setsid sleep {nap} & sleep {nap} &\"; type color",
        secret.display()
    );
    desk.put(
        "hw1.sml",
        edited(
            ML,
            &[("type color", &attempt), ("1 <= x andalso", "not peeked andalso 1 <= x andalso")],
        ),
    );
    for ml in ["poly", "smlnj"] {
        assert_eq!(verdict(&desk.results(&format!("grade hw1.sml --ml {ml}"))[0]), "passed:");
    }
    let commands = std::fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| std::fs::read(entry.ok()?.path().join("cmdline")).ok());
    assert_eq!(commands.filter(|line| String::from_utf8_lossy(line).contains(&nap)).count(), 0);
}
