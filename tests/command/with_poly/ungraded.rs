//! Work that cannot be tested gets no mark, and never a zero.

use crate::support::run::finish;
use crate::support::work::{Desk, ML, PERL, edited};

#[cfg(unix)]
#[test]
fn a_missing_interpreter_is_never_a_students_zero() {
    let desk = Desk::new();
    desk.put("hw1.sml", ML)
        .put("dialect.sml", edited(ML, &[("0 => 0", "(0 | 2) => 0")]))
        .put("bin/none", "");
    let grade = |arguments| finish(desk.command(arguments).env("PATH", desk.path("bin")), "");
    let run = grade("grade hw1.sml --format json");
    assert!(
        run.exit == 2
            && run.json()[0]["score"].is_null()
            && run.stderr.contains("apt-get install polyml"),
        "{}",
        run.all()
    );

    let poly = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .map(|dir| dir.join("poly"))
        .find(|path| path.exists());
    std::os::unix::fs::symlink(poly.unwrap(), desk.path("bin/poly")).unwrap();
    let run = grade("grade hw1.sml dialect.sml --format json");
    assert!(run.json()[0]["score"] == 100.0 && run.json()[1]["score"].is_null(), "{}", run.all());
    assert!(run.exit == 2 && run.stderr.contains("apt-get install smlnj"), "{}", run.all());
}

#[test]
fn what_cannot_be_tested_has_no_score_and_heads_the_class_page() {
    let desk = Desk::new();
    let datatype =
        "datatype color = Black | White | Empty; fun color (_ : int * int, (c : color, _)) = c;";
    desk.put("class/datatype.sml", datatype)
        .put("class/lost.sml", "use \"helpers.sml\"; fun move a = helper a;");
    desk.put("class/module.pl", edited(PERL, &[("use warnings;", "use no::such::module;")]));
    desk.put(
        "class/blind.pl",
        edited(PERL, &[("print \"$_ @{ $self->{board}[$_] }\\n\" for 0 .. 7;", "")]),
    );
    let run = desk.put("class/right.sml", ML).run("grade class --out marks --format json");
    let scores = Vec::from_iter(run.json().iter().map(|result| result["score"].as_f64()));
    assert_eq!((scores, run.exit), (vec![None, None, None, None, Some(100.0)], 1));
    let page = desk.read("marks/class.html");
    let opening = page.split("<h2>Marks</h2>").next().unwrap();
    for why in ["no board that can be read", "cannot be turned into", "helpers.sml", "module.pm"] {
        assert!(opening.contains(why), "{why}: {opening}");
    }
}
