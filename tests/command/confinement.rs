//! The guards, tried on files, listeners and processes that each test makes for itself.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use crate::support::work::Desk;

/// What a Perl program says when it is compiled with this in front.
fn outcome(desk: &Desk, code: &str, options: &str) -> String {
    desk.put(
        "correct.pl",
        format!("BEGIN {{ die join(' ', map {{ $_ ? 'did' : 'refused' }} {code}), \"\\n\" }}"),
    );
    let result = desk.results(&format!("grade correct.pl{options}")).remove(0);
    result["checks"][0]["evidence"][0]["text"].as_str().unwrap().lines().next().unwrap().to_owned()
}

#[test]
fn student_code_touches_no_file_but_its_own() {
    let desk = Desk::new();
    let secret = desk.put("secret", "42").path("secret");
    let secret = secret.display();
    let code = format!(
        "scalar open(F, '<', '{secret}'), scalar open(G, '>', '{secret}.new'), scalar chmod(0777, '{secret}'), \
         scalar truncate('{secret}', 0), scalar unlink('{secret}'), scalar open(H, '>', 'own')"
    );
    assert_eq!(outcome(&desk, &code, ""), "refused refused refused refused refused did");
    assert_eq!(desk.read("secret"), "42");
    assert_ne!(desk.path("secret").metadata().unwrap().permissions().mode() & 0o777, 0o777);
    assert_eq!(
        outcome(&desk, &code, " --allow-read secret"),
        "did refused refused refused refused did"
    );
    assert_eq!(outcome(&desk, &code, " --unconfined"), "did did did did did did");
}

#[test]
fn student_code_reaches_no_listener() {
    let desk = Desk::new();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(desk.path("socket")).unwrap();
    let code = format!(
        "do {{ require IO::Socket; () }}, scalar IO::Socket::INET->new('{}'), \
         scalar IO::Socket::INET->new(PeerAddr => '{}', Proto => 'udp'), scalar IO::Socket::UNIX->new('{}')",
        tcp.local_addr().unwrap(),
        udp.local_addr().unwrap(),
        desk.path("socket").display()
    );
    assert_eq!(outcome(&desk, &code, ""), "refused refused refused");
    assert_eq!(outcome(&desk, &code, " --unconfined"), "did did did");
}

#[test]
fn student_code_signals_nobody_and_sees_no_secrets_in_its_environment() {
    let mut bystander = Command::new("sleep").arg("60").spawn().unwrap();
    let code = format!(
        "scalar kill(0, {}), $ENV{{CARGO_MANIFEST_DIR}}, defined(my $child = fork)",
        bystander.id()
    );
    let said = outcome(&Desk::new(), &code, "");
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    assert_eq!(said, "refused refused refused");
}

#[test]
fn time_memory_output_and_disk_are_capped() {
    let desk = Desk::new();
    desk.put("rubric.toml", "[limits]\nseconds = 0.2\nmemory_mb = 128");
    let cases = [
        ("do { 1 while 1 }", "does not finish"),
        ("select(undef, undef, undef, 1000)", "does not finish"),
        (
            "do { my @all; for (1 .. 40) { push @all, 'x' x 5e6 } select(undef, undef, undef, 0.8) }",
            "does not finish",
        ),
        ("do { print \"\\xff\" x 1000 while 1 }", "writes without end"),
        (
            "do { for (1 .. 2100) { open F, '>', $_ } select(undef, undef, undef, 0.8) }",
            "writes without end",
        ),
    ];
    for (code, end) in cases {
        let said = outcome(&desk, code, " --rubric rubric.toml");
        assert!(said.contains(end), "{code}: {said}");
    }
}
