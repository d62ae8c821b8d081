//! Where the files are that an installed program needs.

use std::fs;
use std::path::{Path, PathBuf};

use super::program::Program;

/// The system's programs and libraries, and the settings that interpreters read as they start.
/// Not all of `/usr` or `/etc`: classes and secrets are kept there too.
const SYSTEM: &str = "/bin /lib /lib32 /lib64 /usr/bin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec \
    /usr/include /usr/share/perl /usr/share/perl5 /usr/share/zoneinfo /usr/share/locale \
    /usr/share/java /usr/share/nodejs /usr/local/bin /usr/local/include /nix/store \
    /etc/ld.so.cache /etc/perl /etc/ssl/openssl.cnf /etc/localtime \
    /dev/urandom /dev/random /dev/zero /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu";

/// Where `cpan` puts modules. The system's Perl looks there first, and stops at one it cannot read.
const CPAN: &str = "/usr/local/share/perl /usr/local/share/perl5 /usr/local/lib/site_perl \
    /usr/local/lib/perl5 /usr/local/lib64/perl5 /usr/local/lib/x86_64-linux-gnu/perl \
    /usr/local/lib/aarch64-linux-gnu/perl";

/// What Python calls the folders that `pip` and the system put packages in.
const PACKAGES: [&str; 2] = ["site-packages", "dist-packages"];

/// The parts of an installation that hold code. The whole of it may be somebody's home.
const CODE: [&str; 6] = ["bin", "lib", "lib64", "libexec", "conf", "pyvenv.cfg"];

/// Every program that is installed by hand keeps its files here, so no one of them is given it all.
const SHARED_LIB: &str = "/usr/local/lib";

/// Languages whose files go by another name than the programs that run them.
const FAMILIES: [(&str, &str); 10] = [
    ("rustc", "rust"),
    ("cc", "gcc"),
    ("c++", "gcc"),
    ("g++", "gcc"),
    ("runghc", "ghc"),
    ("runhaskell", "ghc"),
    ("javac", "java"),
    ("raco", "racket"),
    ("ocamlopt", "ocaml"),
    ("ocamlc", "ocaml"),
];

/// The system's files, and the program's own.
pub fn of(program: &Program) -> Vec<PathBuf> {
    let system = SYSTEM.split_whitespace().chain(CPAN.split_whitespace());
    let mut readable = Vec::from_iter(system.map(PathBuf::from));
    if program.own {
        return readable;
    }
    let mut places = vec![program.path.clone()];
    places.extend(program.path.canonicalize().ok());
    places.extend(program.base.clone());
    for place in places {
        let language = language(&place);
        let mut data_folders = vec![PathBuf::from("/etc"), PathBuf::from("/var/lib")];
        if let Some(prefix) =
            place.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent)
        {
            for folder in CODE.map(|part| prefix.join(part)) {
                if folder == Path::new(SHARED_LIB) {
                    readable.extend(entries(&folder, |name| is_library_of(name, &language)));
                } else {
                    readable.push(folder);
                }
            }
            data_folders.extend([prefix.join("share"), prefix.join("etc")]);
        }
        for folder in data_folders {
            readable.extend(entries(&folder, |name| is_named_after(name, &language)));
        }
        readable.push(place);
    }
    readable
}

pub fn holds_packages(folder: &Path) -> bool {
    PACKAGES.iter().any(|name| folder.ends_with(name))
}

/// The folders of Python's packages in a `lib`, or in one of its parts such as `lib/python3.11`.
pub fn packages_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let parts = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    let places = parts.map(|part| part.path()).chain([folder.to_owned()]);
    let packages = places.flat_map(|place| PACKAGES.map(|name| place.join(name)));
    packages.filter(|path| path.exists()).filter_map(|path| path.canonicalize().ok()).collect()
}

/// A program's name without its version: `python` for `python3.11`.
fn language(program: &Path) -> String {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
    FAMILIES.iter().find(|(tool, _)| *tool == name).map_or(name, |(_, family)| family).to_owned()
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = all.filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted));
    wanted.map(|entry| entry.path()).collect()
}

/// Is it the language's name, alone or with a version after it: `java`, `java-17-openjdk`?
fn is_named_after(name: &str, language: &str) -> bool {
    let version = name.strip_prefix(language).map(|rest| rest.trim_start_matches('-'));
    !language.is_empty()
        && version.is_some_and(|version| version.chars().next().is_none_or(|c| c.is_ascii_digit()))
}

/// Is it a library that any program may be linked to, or the language's own, such as `rustlib`?
fn is_library_of(name: &str, language: &str) -> bool {
    name.starts_with("lib") || (!language.is_empty() && name.contains(language))
}

#[test]
fn packages_are_found_from_the_whole_lib_and_from_pythons_part_of_it() {
    let lib = tempfile::tempdir().unwrap();
    let python = lib.path().canonicalize().unwrap().join("python3.12");
    fs::create_dir_all(python.join("site-packages")).unwrap();
    for folder in [lib.path(), &python] {
        assert_eq!(packages_in(folder), [python.join("site-packages")]);
    }
}

#[test]
fn a_tool_in_usr_local_is_not_given_all_of_its_lib() {
    let lib_is_open = |prefix: &str| {
        let path = Path::new(prefix).join("bin/python3");
        of(&Program { path, ..Program::default() }).contains(&Path::new(prefix).join("lib"))
    };
    assert!(lib_is_open("/opt/python") && !lib_is_open("/usr/local"));
    let names = ["python3.12", "libpython3.12.so.1.0", "rustlib", "node_modules", "answers.py"];
    let open_to = |tool| names.map(|name| is_library_of(name, &language(Path::new(tool))));
    assert_eq!(open_to("python3.12"), [true, true, false, false, false]);
    assert_eq!(open_to("rustc"), [false, true, true, false, false]);
}
