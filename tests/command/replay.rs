use crate::support::run::outflank;
use crate::support::snapshot::snapshot;

#[test]
fn with_no_file_it_runs_the_required_cases() {
    snapshot("replay_required", &outflank(&["replay"], "").all());
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let script = "(* Zo\u{eb} *)\nval s = move((3,5),\n init);\n\nshow s\n";
    let clean = outflank(&["replay", "-e", script], "").stdout;
    let utf16 = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 4] = [
        format!("\u{feff}{}", script.replace('\n', "\r\n")).into(),
        script.replace('\n', "\r").into(),
        script.chars().map(|c| c as u8).collect(),
        utf16,
    ];
    assert!(clean.contains("O to move"));
    for bytes in saved {
        assert_eq!(outflank(&["replay", "-"], bytes).stdout, clean);
    }
}

#[test]
fn faults_and_failures_have_their_own_exit_status() {
    let runs = [
        outflank(&["replay", "-e", "move((4,4),init); legalpos(1,1)"], ""),
        outflank(&["replay", "-"], "legalpos(1,1);\nfun f x = x"),
        outflank(&["replay", "absent.sml"], ""),
        outflank(&["replay", "absent.sml", "-"], "legalpos(1,1)"),
    ];
    assert_eq!(runs.each_ref().map(|run| run.exit), [1, 2, 2, 1]);
    snapshot("replay_errors", &runs.map(|run| run.all()).join("\n"));
}
