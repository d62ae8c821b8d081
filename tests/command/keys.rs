use crate::support::run::outflank;
use crate::support::snapshot::snapshot;
use crate::support::work::{Desk, ML};

#[test]
fn the_built_in_keys_are_what_the_library_answers() {
    snapshot("key_required", &outflank(&["replay", "--write-key", "-"], "").stdout);
    snapshot(
        "key_classic",
        &outflank(&["replay", "tests/data/classic.sml", "--write-key", "-"], "").stdout,
    );
}

#[test]
fn a_key_that_cannot_be_trusted_is_refused() {
    let desk = Desk::new();
    let keys = [
        "legalpos(1,1)",
        "outflank key 2\n",
        "outflank key 1\n- legalpos(0,1)\ntrue",
        "outflank key 1\n\n- legalpos(0 1)\ntrue",
    ];
    let runs = keys.map(|key| {
        desk.put("hw1.sml", ML).put("key.snap", key).run("grade hw1.sml --key key.snap").all()
    });
    let broken = desk
        .put("broken.sml", "legalpos(1,1); show(nothing)")
        .run("replay broken.sml --write-key new.snap");
    assert!(!desk.path("new.snap").exists());
    assert_eq!(
        (desk.run("replay --write-key hw1.sml").exit, desk.read("hw1.sml").as_str()),
        (2, ML)
    );
    snapshot("key_errors", &(runs.concat() + &broken.all()));
}
