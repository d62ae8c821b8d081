//! What a confined program may read, besides its scratch folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::program::Program;

/// The system's programs and libraries, and the settings that interpreters read as they start.
/// Not all of `/usr` or `/etc`: classes and secrets are kept there too.
const SYSTEM: &str = "/bin /lib /lib32 /lib64 /usr/bin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec \
    /usr/include /usr/share/perl /usr/share/perl5 /usr/share/zoneinfo /usr/share/locale \
    /usr/share/java /usr/share/nodejs /usr/local/bin /usr/local/lib /usr/local/include \
    /usr/local/share/perl /nix/store /etc/ld.so.cache /etc/perl /etc/ssl/openssl.cnf /etc/localtime \
    /dev/urandom /dev/random /dev/zero /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu";

/// The parts of an installation that hold code. The whole of it may be somebody's home.
const CODE: [&str; 6] = ["bin", "lib", "lib64", "libexec", "conf", "pyvenv.cfg"];

/// Languages whose files go by another name than the programs that run them.
const FAMILIES: [(&str, &str); 6] = [
    ("runghc", "ghc"),
    ("runhaskell", "ghc"),
    ("javac", "java"),
    ("raco", "racket"),
    ("ocamlopt", "ocaml"),
    ("ocamlc", "ocaml"),
];

pub fn for_program(program: &Program) -> Vec<PathBuf> {
    let mut readable = Vec::from_iter(SYSTEM.split_whitespace().map(PathBuf::from));
    if program.own {
        return readable;
    }
    let mut places = vec![program.path.clone()];
    places.extend(program.path.canonicalize().ok());
    places.extend(base_of_virtual_environment(&program.path));
    for place in places {
        let language = language(&place);
        let mut shelves = vec![PathBuf::from("/etc"), PathBuf::from("/var/lib")];
        if let Some(prefix) =
            place.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent)
        {
            readable.extend(CODE.map(|part| prefix.join(part)));
            shelves.extend([prefix.join("share"), prefix.join("etc")]);
        }
        readable
            .extend(shelves.iter().flat_map(|outside_code| named_after(outside_code, &language)));
        readable.push(place);
    }
    readable
}

/// A Python environment may hold a copy of the interpreter, and take the library from its `home`.
fn base_of_virtual_environment(program: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(program.parent()?.parent()?.join("pyvenv.cfg")).ok()?;
    let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
    let (_, home) = pairs.find(|(key, _)| key.trim() == "home")?;
    Some(Path::new(home.trim()).join(program.file_name()?))
}

/// A program's name without its version: `python` for `python3.11`.
fn language(program: &Path) -> String {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
    FAMILIES.iter().find(|(tool, _)| *tool == name).map_or(name, |(_, family)| family).to_owned()
}

/// The entries of a folder with this name, or with a version after it: `java`, `java-17-openjdk`.
fn named_after(folder: &Path, language: &str) -> Vec<PathBuf> {
    let is_named = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let version = name
            .to_str()
            .and_then(|name| name.strip_prefix(language))
            .map(|rest| rest.trim_start_matches('-'));
        !language.is_empty()
            && version.is_some_and(|version| {
                version.is_empty() || version.starts_with(|c: char| c.is_ascii_digit())
            })
    };
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(is_named)
        .map(|entry| entry.path())
        .collect()
}
