//! One student as a run resolved them: their files, and what was found under each choice among those.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::grade::findings::Outcome;
use crate::grade::intake::{self, Choice, Class, FileStatus, NoWork, Student, Submission};
use crate::grade::review::{self, Review, Shown, Standing};
use crate::grade::scheme::Scheme;
use crate::grade::score::{self, Marks, Provenance};
use crate::grade::source::{SourceFile, Work};

/// Candidates for several tasks multiply, so only this many choices are tried.
const MOST_VARIANTS: usize = 64;
/// How many of a student's files that are not code are kept for the desk.
const MOST_DOCUMENTS: usize = 20;

#[derive(Serialize, Deserialize)]
pub struct Examined {
    pub student: Student,
    /// What is graded unless a marker chooses otherwise.
    pub usual: Variant,
    /// What a marker has chosen or may well choose, by the names of the files.
    pub chosen: BTreeMap<String, Variant>,
    /// The text of each file that is offered or is to be read, by its name.
    pub texts: BTreeMap<String, String>,
    pub documents: Vec<Document>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Variant {
    pub choice: Choice,
    /// One for each of the choice's works.
    pub outcomes: Vec<Outcome>,
    pub shown: Shown,
    pub offers: Vec<Offer>,
}

/// A file that a marker could choose.
#[derive(Clone, Serialize, Deserialize)]
pub struct Offer {
    pub name: String,
    /// Whether a later upload takes its place.
    pub is_replaced: bool,
    /// What the marker's choice of files becomes if they choose this one.
    pub preferred: String,
}

/// A file for a person to read: any PDF and, if there is no code, whatever else was handed in.
#[derive(Serialize, Deserialize)]
pub struct Document {
    pub name: String,
    pub is_pdf: bool,
    /// Where its bytes are, unless it is among the texts.
    pub copy: Option<PathBuf>,
}

/// A marker's choice of files, spelt in one way.
fn spelt(preferred: &str) -> String {
    let names = preferred.split(';').map(str::trim).filter(|name| !name.is_empty());
    Vec::from_iter(BTreeSet::from_iter(names)).join(";")
}

impl Examined {
    /// `preferred` is the marker's choice of files so far, or `None` if there can be no marker.
    ///
    /// The desk runs no code, so wherever the choice is in question, every candidate is run now.
    pub fn new(
        submission: &Submission,
        class: &Class,
        scheme: &Scheme,
        preferred: Option<&str>,
        examine: impl Fn(&Work) -> Result<Outcome>,
    ) -> Result<Examined> {
        let mut texts = BTreeMap::new();
        let mut variant = |names: &str| -> Result<Variant> {
            let choice = scheme.choose(submission, class, names);
            let outcomes = choice.works().iter().map(&examine).collect::<Result<_>>()?;
            let mut offers = Vec::new();
            for one in intake::alternatives(submission, &choice, names) {
                let (name, is_replaced, preferred) =
                    (one.file.name, one.is_replaced, one.preferred);
                texts.insert(name.clone(), one.file.text);
                offers.push(Offer { name, is_replaced, preferred });
            }
            let shown = Shown::new(&choice, &scheme.provenance.rubric);
            Ok(Variant { choice, outcomes, shown, offers })
        };
        let (usual, mut chosen) = (variant("")?, BTreeMap::new());
        if let Some(preferred) = preferred {
            let offered = |one: &Variant| {
                Vec::from_iter(one.offers.iter().map(|offer| offer.preferred.clone()))
            };
            let is_open = usual.choice.is_in_question() || !preferred.is_empty();
            let mut waiting = VecDeque::from([preferred.to_owned()]);
            waiting.extend(offered(&usual).into_iter().filter(|_| is_open));
            while let Some(names) = waiting.pop_front().filter(|_| chosen.len() < MOST_VARIANTS) {
                if !spelt(&names).is_empty() && !chosen.contains_key(&spelt(&names)) {
                    let one = variant(&names)?;
                    waiting.extend(offered(&one));
                    chosen.insert(spelt(&names), one);
                }
            }
        }
        let documents = documents(submission, &usual.choice, &mut texts);
        Ok(Examined { student: submission.student.clone(), usual, chosen, texts, documents })
    }

    /// Every name by which one of their files may be shown.
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        let choices = [&self.usual].into_iter().chain(self.chosen.values()).map(|one| &one.choice);
        let graded = choices.flat_map(Choice::works).flat_map(Work::files).map(|file| &file.name);
        let documents = self.documents.iter().map(|document| &document.name);
        graded.chain(self.texts.keys()).chain(documents).map(String::as_str)
    }

    pub fn text(&self, name: &str) -> Option<SourceFile> {
        Some(SourceFile { name: name.to_owned(), text: self.texts.get(name)?.clone() })
    }

    /// What is graded under the marker's choice of files. It is the usual work if that has not been run.
    pub fn variant(&self, preferred: &str) -> &Variant {
        self.chosen.get(&spelt(preferred)).unwrap_or(&self.usual)
    }

    /// What people have decided about this student, who is at place `n` in the class.
    pub fn review(&self, standing: &Standing, n: usize, provenance: &Provenance) -> Review {
        let shown = &self.variant(standing.chosen_file(n)).shown;
        review::fold(standing, n, shown, &provenance.rubric)
    }

    pub fn marks(&self, review: Option<&Review>, provenance: &Provenance) -> Marks {
        let preferred = review.map_or("", |review| &review.file);
        let Variant { mut choice, outcomes, .. } = self.variant(preferred).clone();
        if !spelt(preferred).is_empty() && !self.chosen.contains_key(&spelt(preferred)) {
            choice.works = Err(NoWork::ChosenFileNotRun(preferred.to_owned()));
        }
        score::score(&self.student, &choice, outcomes, provenance, review)
    }
}

/// Those that are text go into `texts`.
fn documents(
    submission: &Submission,
    choice: &Choice,
    texts: &mut BTreeMap<String, String>,
) -> Vec<Document> {
    let has_no_code = matches!(choice.works, Err(NoWork::NothingUsable(_)));
    let mut documents = Vec::new();
    for (entry, file) in submission.entries.iter().zip(&choice.files) {
        let is_pdf = matches!(file.status, FileStatus::Pdf | FileStatus::Report);
        let is_wanted = is_pdf || (has_no_code && !entry.replaced);
        let Some(path) = entry.content.as_ref().ok().filter(|_| is_wanted) else { continue };
        let copy = match intake::text_of(path) {
            Ok(text) => texts.insert(entry.name.clone(), text).and(None),
            Err(_) => Some(path.clone()),
        };
        documents.push(Document { name: entry.name.clone(), is_pdf, copy });
        if documents.len() == MOST_DOCUMENTS {
            break;
        }
    }
    documents
}
