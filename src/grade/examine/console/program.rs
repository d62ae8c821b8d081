//! A student's Perl program, with its modules, ready to be started again and again.

use std::process::Stdio;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

use crate::grade::intake::SourceFile;
use crate::grade::sandbox::{Confinement, End, Heard, Process, Program, Sandbox};

/// What `Outflank.pm` prints when the program waits for a line.
const READING: &[u8] = b"\0reading\0";

pub struct Perl {
    pub program: Program,
    pub version: String,
}

impl Perl {
    pub fn installed(confinement: &Confinement) -> Result<Perl> {
        let program = Program::find("perl").context("`perl` is not on the PATH: install Perl 5")?;
        let probe = program.with(["-Mstrict", "-MPerlIO::via", "-e", "printf '%vd', $^V"]);
        let (version, end) = confinement.sandbox()?.run(&probe)?;
        ensure!(
            end.is_success(),
            "{} {end}. Install the whole of Perl 5 (Debian's `perl`, not only `perl-base`), or \
             name its folders with --allow-read",
            program.path.display()
        );
        Ok(Perl { program, version: format!("Perl {version}") })
    }
}

pub struct Script<'a> {
    sandbox: Sandbox<'a>,
    perl: Program,
    /// The number in an `srand(42)`, which makes every game the same.
    fixed_seed: String,
}

impl<'a> Script<'a> {
    pub fn new(
        perl: &Perl,
        confinement: &'a Confinement,
        main: &SourceFile,
        modules: &[SourceFile],
    ) -> Result<Script<'a>> {
        static FIXED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?m)^[^#\n]*srand\s*\(?\s*([0-9]+)\s*[);]").expect("a fixed pattern")
        });
        let sandbox = confinement.sandbox()?;
        sandbox.write("grader/Outflank.pm", include_str!("Outflank.pm"))?;
        sandbox.write("reversi.pl", &main.text)?;
        for module in modules
            .iter()
            .filter(|module| module.name != "reversi.pl" && !module.name.starts_with("grader/"))
        {
            sandbox.write(&module.name, &module.text)?;
        }
        let fixed = [main]
            .into_iter()
            .chain(modules)
            .find_map(|file| Some(FIXED.captures(&file.text)?[1].to_owned()));
        Ok(Script {
            sandbox,
            perl: perl.program.with(["-I."]),
            fixed_seed: fixed.unwrap_or("none".into()),
        })
    }

    /// What Perl says if the program does not compile.
    pub fn compile_error(&self) -> Result<Option<String>> {
        Ok(match self.sandbox.run(&self.perl.with(["-c", "reversi.pl"]))?.1 {
            End::Exited { success: true, .. } => None,
            End::Exited { errors, .. } => {
                // The handout's classes are the student's to supply, and a misspelt pragma is their slip.
                let absent = errors
                    .strip_prefix("Can't locate ")
                    .and_then(|rest| rest.split_once(".pm in @INC"));
                let theirs = |name: &str| {
                    ["Reversi", "Player", "Human", "Computer"].contains(&name)
                        || name.starts_with(char::is_lowercase)
                };
                if let Some((name, _)) = absent.filter(|(name, _)| !theirs(name)) {
                    bail!(
                        "it loads {name}.pm, which is neither installed nor in the submission: \
                         add it, or set the mark by hand"
                    );
                }
                Some(errors.split(" (@INC ").next().unwrap_or_default().to_owned())
            }
            stopped => Some(format!("while it is being compiled, it {stopped}")),
        })
    }

    /// One seed gives one run. With `describing`, it also prints facts about its classes.
    pub fn start(&self, seed: u32, describing: bool) -> Result<Dialogue> {
        let mut program = self.perl.with(["-Igrader", "-MOutflank", "reversi.pl"]);
        program.environment = vec![
            ("OUTFLANK_SEED", seed.to_string()),
            ("OUTFLANK_FIXED_SEED", self.fixed_seed.clone()),
            ("OUTFLANK_DESIGN", u8::from(describing).to_string()),
            ("PERL_HASH_SEED", format!("{seed:x}")),
            ("PERL_PERTURB_KEYS", "0".to_owned()),
        ];
        Ok(Dialogue(self.sandbox.start(&program, Stdio::piped(), Stdio::piped())?))
    }
}

pub struct Dialogue(Process);

impl Dialogue {
    /// What it prints until it next waits for input, or ends.
    pub fn listen(&mut self) -> Result<Heard> {
        self.0.listen(Some(READING))
    }

    pub fn answer(&mut self, line: &str) -> Result<Heard> {
        self.0.type_line(line);
        self.listen()
    }
}
