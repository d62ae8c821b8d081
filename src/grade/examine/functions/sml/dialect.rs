//! Poly/ML and SML/NJ: finding them, and how they differ.

use anyhow::{Result, bail};

use crate::grade::sandbox::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Dialect {
    /// Poly/ML
    #[value(alias = "polyml")]
    Poly,
    /// Standard ML of New Jersey
    #[value(alias = "sml", alias = "nj")]
    Smlnj,
}

impl Dialect {
    pub fn name(self) -> &'static str {
        match self {
            Dialect::Poly => "Poly/ML",
            Dialect::Smlnj => "SML/NJ",
        }
    }

    pub fn other(self) -> Dialect {
        if self == Dialect::Poly { Dialect::Smlnj } else { Dialect::Poly }
    }

    /// Those that are installed, the preferred one first.
    pub fn installed(preferred: Option<Dialect>) -> Result<Vec<Dialect>> {
        let first = preferred.unwrap_or(Dialect::Poly);
        let found = Vec::from_iter(
            [first, first.other()].into_iter().filter(|one| one.program().is_some()),
        );
        match found.first() {
            Some(&best) if preferred.is_none_or(|dialect| dialect == best) => Ok(found),
            _ if preferred.is_some() => {
                bail!("{} is not on the PATH: {}", first.name(), first.advice())
            }
            _ => bail!("neither `poly` nor `sml` is on the PATH: {}", first.advice()),
        }
    }

    /// What runs a script, given its name.
    pub(super) fn program(self) -> Option<Program> {
        Some(match self {
            Dialect::Poly => {
                Program::find("poly")?.with(["-H", "24", "--gcthreads", "1", "--script"])
            }
            // It is started by a shell script.
            Dialect::Smlnj => {
                Program { forks: true, ..Program::find("sml")?.with(["-Ccm.verbose=false"]) }
            }
        })
    }

    pub(super) fn advice(self) -> String {
        // Without its library, SML/NJ fails on a student's `Control.Print.printDepth := 100`.
        let package = if self == Dialect::Poly { "polyml" } else { "smlnj libsmlnj-smlnj" };
        format!(
            "install {} (on Debian 12 or Ubuntu 24.04, `apt-get install {package}`)",
            self.name()
        )
    }

    /// The driver, and what starts it. Code that is run only a few times is compiled `hastily`.
    pub(super) fn driver(self, hastily: bool) -> String {
        let (settings, version) = match self {
            // A small stack turns endless recursion into a quick `Interrupt`.
            Dialect::Poly => (
                "Thread.Thread.setAttributes [Thread.Thread.MaximumMLStack (SOME 2000000)];",
                "hd (String.tokens Char.isSpace PolyML.Compiler.compilerVersion)",
            ),
            Dialect::Smlnj => {
                ("", "String.concatWith \".\" (map Int.toString (#version_id Compiler.version))")
            }
        };
        let haste = match self {
            Dialect::Poly if hastily => {
                "PolyML.Compiler.maxInlineSize := 0; PolyML.Compiler.lowlevelOptimise := false;"
            }
            _ => "",
        };
        let (driver, name) = (include_str!("driver.sml"), self.name());
        format!("{driver}val () = ({settings} {haste} Outflank'.run (\"{name} \" ^ {version}));")
    }

    /// Might the other interpreter accept what this one refused with these words?
    pub(super) fn is_quirk(self, message: &str) -> bool {
        let signs: &[&str] = match self {
            Dialect::Poly => {
                &["Structure (", "but | was found", "but [ was found", "unprintable character"]
            }
            Dialect::Smlnj => &["structure: PolyML", "flex record", "match redundant"],
        };
        signs.iter().any(|sign| message.contains(sign))
    }
}
