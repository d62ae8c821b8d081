//! A tournament as a table, JSON, CSV, PGN and a page. It decides nothing.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use textwrap::core::display_width;

use super::entrants::{Absence, Entrant, Field, Who};
use super::rounds::{Fixture, Plan};
use super::schedule::Format;
use super::standings::Standing;
use crate::contest::Foul;
use crate::game::Turn;
use crate::grade::findings::ForfeitedGame;
use crate::grade::intake::NoWork;
use crate::grade::report::templates;
use crate::grade::score::Withheld;
use crate::grade::sheet::{Dialect, inert};
use crate::picture::Axes;
use crate::playground::embed;
use crate::printable::{excerpt, printable};
use crate::record::to_pgn;
use crate::testing::evidence::{Evidence, listed};
use crate::testing::text::{WIDTH, wrapped};
use crate::{Color, files};

pub struct Report<'a> {
    pub title: &'a str,
    pub field: &'a Field,
    pub plan: &'a Plan,
    pub fixtures: &'a [Fixture],
    pub table: &'a [Standing<'a>],
    /// If so, nothing may tell who a student is: not a key, and not the name of a file.
    pub has_aliases: bool,
}

/// One line of the table. Whoever has not played has no numbers but zeros.
#[derive(Default, Serialize)]
pub struct Row {
    rank: Option<usize>,
    student: String,
    rating: Option<i64>,
    margin: Option<i64>,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    forfeits: usize,
    discs: usize,
    ours: bool,
    key: Option<String>,
    /// Why they have not played, or how they first forfeited.
    note: Option<String>,
    #[serde(skip)]
    label: String,
}

impl Report<'_> {
    pub fn rows(&self) -> Vec<Row> {
        let absent = self
            .field
            .absent
            .iter()
            .map(|(who, why)| Row { note: Some(self.absence(why)), ..self.row_of(who) });
        self.table.iter().map(|one| self.row(one)).chain(absent).collect()
    }

    fn row_of(&self, Who { name, label, key }: &Who) -> Row {
        let (student, label) = (name.clone(), label.clone());
        Row {
            student,
            label,
            ours: key.is_none(),
            key: key.clone().filter(|_| !self.has_aliases),
            ..Row::default()
        }
    }

    fn row(&self, standing: &Standing) -> Row {
        let [wins, draws, losses] = standing.record();
        Row {
            rank: Some(standing.rank),
            rating: Some(standing.rating.value as i64),
            margin: Some(standing.rating.margin as i64),
            games: standing.games.len(),
            wins,
            draws,
            losses,
            forfeits: standing.forfeits().count(),
            discs: standing.discs(),
            note: standing
                .forfeits()
                .next()
                .and_then(|game| self.forfeit(game))
                .map(|(_, words)| format!("first forfeit: it {words}")),
            ..self.row_of(&self.field.entrants[standing.entrant].who)
        }
    }

    fn absence(&self, why: &Absence) -> String {
        // The other reasons name files, which would give an alias away.
        if self.has_aliases && !matches!(why, Absence::NoPlayer) {
            "not played".to_owned()
        } else {
            why.to_string()
        }
    }

    fn entrant(&self, fixture: &Fixture, side: Color) -> &Entrant {
        &self.field.entrants[fixture.player(side)]
    }

    fn label(&self, fixture: &Fixture, side: Color) -> &str {
        &self.entrant(fixture, side).who.label
    }

    /// Who forfeited a game, and what they did, in their own handout's coordinates.
    fn forfeit(&self, fixture: &Fixture) -> Option<(&str, String)> {
        let (side, foul) = fixture.played.forfeit.as_ref()?;
        Some((
            self.label(fixture, *side),
            foul.words(&fixture.played.game(), self.entrant(fixture, *side).axes()),
        ))
    }

    fn forfeit_sentence(&self, fixture: &Fixture) -> Option<String> {
        self.forfeit(fixture).map(|(loser, words)| format!("{loser} forfeits: it {words}"))
    }

    fn method(&self) -> String {
        let Plan { format, openings, seed } = self.plan;
        let format = match format {
            Format::RoundRobin => "A round robin".to_owned(),
            Format::Swiss { rounds } => format!("{rounds} Swiss rounds"),
        };
        let (players, games) = (self.field.entrants.len(), self.fixtures.len());
        format!(
            "{format} of {players} players: {games} games, {} each time that two meet. Seed {seed}.",
            2 * openings
        )
    }

    /// The table, for a terminal.
    pub fn text(&self) -> String {
        let rows = self.rows();
        let name = |row: &Row| printable(&row.label) + if row.ours { " (ours)" } else { "" };
        let width = rows
            .iter()
            .filter(|row| row.rank.is_some())
            .map(|row| display_width(&name(row)))
            .max()
            .unwrap_or(0);
        let mut text =
            format!("rank  {:width$}       rating   won  drew  lost  forfeits  discs\n", "player");
        for row @ Row { wins, draws, losses, forfeits, discs, .. } in &rows {
            let (Some(rank), Some(rating), Some(margin)) = (row.rank, row.rating, row.margin)
            else {
                continue;
            };
            let (name, gap) = (name(row), " ".repeat(width - display_width(&name(row))));
            text += &format!(
                "{rank:4}  {name}{gap}  {rating:5} ± {margin:3}  {wins:4}  {draws:4}  {losses:4}  {forfeits:8}  {discs:5}\n"
            );
        }
        text += "\n";
        for row in &rows {
            text.extend(
                row.note
                    .iter()
                    .map(|note| wrapped(&format!("{}: {note}", row.label), "", "    ", WIDTH)),
            );
        }
        text + &wrapped(&self.method(), "", "", WIDTH)
    }

    pub fn standings_csv(&self) -> Result<Vec<u8>> {
        let headings =
            "rank student rating margin games wins draws losses forfeits discs ours key note";
        let cells = |row: Row| {
            let fields = json!(Row { student: row.label.clone(), ..row });
            Vec::from_iter(headings.split(' ').map(|heading| match &fields[heading] {
                Value::Null => String::new(),
                Value::String(text) => inert(text),
                other => other.to_string(),
            }))
        };
        let header = headings.split(' ').map(str::to_owned).collect();
        Dialect::default().write([header].into_iter().chain(self.rows().into_iter().map(cells)))
    }

    fn games_csv(&self) -> Result<Vec<u8>> {
        let header = ["round", "black", "white", "black_discs", "white_discs", "forfeit", "moves"];
        let row = |fixture: &Fixture| {
            let [black, white] =
                [Color::Black, Color::White].map(|side| inert(self.label(fixture, side)));
            let [blacks, whites] =
                [Color::Black, Color::White].map(|side| fixture.discs(side).to_string());
            let forfeit = inert(&self.forfeit_sentence(fixture).unwrap_or_default());
            vec![
                fixture.round.to_string(),
                black,
                white,
                blacks,
                whites,
                forfeit,
                fixture.played.moves(" "),
            ]
        };
        Dialect::default().write(
            [header.map(str::to_owned).into()].into_iter().chain(self.fixtures.iter().map(row)),
        )
    }

    fn pgn(&self) -> String {
        let game = |fixture: &Fixture| {
            let tags = [
                ("Event", Some(self.title.to_owned())),
                ("Round", Some(fixture.round.to_string())),
                ("Black", Some(self.label(fixture, Color::Black).to_owned())),
                ("White", Some(self.label(fixture, Color::White).to_owned())),
                (
                    "Result",
                    Some(format!(
                        "{}-{}",
                        fixture.discs(Color::Black),
                        fixture.discs(Color::White)
                    )),
                ),
                ("Termination", self.forfeit_sentence(fixture)),
            ];
            let tags = tags.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
            to_pgn(&fixture.played.game(), &Vec::from_iter(tags))
        };
        Vec::from_iter(self.fixtures.iter().map(game)).join("\n")
    }

    fn page(&self) -> Result<String> {
        let entrant = |standing: &Standing| {
            let (row, games) = (self.row(standing), standing.games.iter());
            json!({
                "label": row.label,
                "row": row,
                "games": Vec::from_iter(games.map(|&(fixture, side)| self.game_entry(fixture, side))),
                "evidence": standing.forfeits().next().map(|first| self.evidence(first, standing.entrant)),
            })
        };
        let absent = self
            .field
            .absent
            .iter()
            .map(|(who, why)| json!({ "label": who.label, "why": self.absence(why) }));
        let context = json!({
            "title": self.title,
            "method": self.method(),
            "entrants": Vec::from_iter(self.table.iter().map(entrant)),
            "absent": Vec::from_iter(absent),
        });
        templates::render_own("standings.html", include_str!("standings.html"), context)
    }

    /// One game in a player's list, with its address in the playground. A forfeit opens on its last board.
    fn game_entry(&self, fixture: &Fixture, side: Color) -> Value {
        let mut address = format!("text={}", fixture.played.moves("+"));
        let mut axes = self.entrant(fixture, side).axes();
        if let Some((loser, foul)) = &fixture.played.forfeit {
            address += &format!("&step={}", fixture.played.turns.len());
            axes = self.entrant(fixture, *loser).axes();
            if let Foul::IllegalMove(at) = *foul
                && crate::legalpos(at)
            {
                address += &format!("&square={}", Turn::Move(at));
            }
        }
        json!({
            "side": side.to_string(),
            "opponent": self.label(fixture, side.opponent()),
            "result": fixture.played.winner().map_or("drew", |winner| if winner == side { "won" } else { "lost" }),
            "discs": [fixture.discs(side), fixture.discs(side.opponent())],
            "forfeit": self.forfeit_sentence(fixture),
            "address": format!("{address}&axes={}", axes.word()),
        })
    }

    fn evidence(&self, fixture: &Fixture, loser: usize) -> Vec<Evidence> {
        let forfeit = self.field.entrants[loser]
            .player()
            .map(|player| player.forfeit(fixture.played.clone()));
        forfeit.as_ref().map(ForfeitedGame::evidence).unwrap_or_default()
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let all = [
            ("playground.html", embed::of_text(self.title, "", 0, Axes::Handout).into()),
            ("standings.html", self.page()?.into()),
            ("standings.csv", self.standings_csv()?),
            ("games.csv", self.games_csv()?),
            ("games.pgn", self.pgn().into()),
        ];
        all.into_iter().try_for_each(|(name, bytes): (_, Vec<u8>)| {
            files::write_whole(&folder.join(name), bytes)
        })
    }
}

impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Absence::NoPlayer => f.write_str("no player was found beside the six functions"),
            Absence::NoWork(NoWork::SeveralCandidates(names)) => {
                write!(f, "not played: {} are each a candidate, so leave only one", listed(names))
            }
            Absence::NoWork(why) => write!(f, "not played: {}", Withheld::NoWork(why.clone())),
            Absence::Unplayable(name, why) => {
                let on_one_line = Vec::from_iter(why.to_string().split_whitespace()).join(" ");
                write!(f, "not played: `{name}` {}", excerpt(&on_one_line, 300))
            }
            Absence::OurFailure(error) => write!(f, "not played: {error}"),
        }
    }
}
