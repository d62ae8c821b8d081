//! Another program as a player, through the Go Text Protocol.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::Color;
use crate::game::{Game, Turn};
use crate::printable::excerpt;
use crate::reversi::{Cell, Console, Player, symbol};

/// The most that it may print in one game.
const MAX_OUTPUT: u64 = 16 << 20;

/// It plays one game, and is ended when dropped.
pub struct Engine {
    color: Color,
    child: Child,
    lines: Receiver<String>,
    /// The last line of its standard error, once that is closed.
    last_words: Receiver<String>,
    patience: Duration,
    /// How many of the game's turns it knows of.
    told: usize,
}

impl Engine {
    pub fn start(words: &[String], color: Color, patience: Duration) -> io::Result<Engine> {
        let mut child = Command::new(&words[0])
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (Some(output), Some(mut errors)) = (child.stdout.take(), child.stderr.take()) else {
            return Err(io::Error::other("it has no output"));
        };
        let ((answer, lines), (tell, last_words)) = (sync_channel(16), sync_channel(1));
        thread::spawn(move || lines_of(output).try_for_each(|line| answer.send(line)));
        thread::spawn(move || {
            let last = lines_of(&mut errors).filter(|line| !line.is_empty()).last();
            let _ = io::copy(&mut errors, &mut io::sink());
            last.map(|line| tell.send(line))
        });
        Ok(Engine { color, child, lines, last_words, patience, told: 0 })
    }

    /// Its answer, or inside that its refusal. The outer error is that it gave neither.
    fn ask(&mut self, command: &str) -> io::Result<Result<String, String>> {
        // If it has gone, the lack of an answer shows that.
        let _ = self
            .child
            .stdin
            .as_mut()
            .map(|input| input.write_all(format!("{command}\n").as_bytes()));
        let deadline = Instant::now() + self.patience;
        loop {
            let why =
                match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                    Ok(line) => match line.split_at_checked(1) {
                        Some(("=", answer)) => return Ok(Ok(answer.trim().to_owned())),
                        Some(("?", refusal)) => return Ok(Err(excerpt(refusal.trim(), 60))),
                        _ => continue,
                    },
                    Err(RecvTimeoutError::Timeout) => format!(
                        "it did not answer `{command}` within {} s",
                        self.patience.as_secs()
                    ),
                    Err(RecvTimeoutError::Disconnected) => {
                        let said = self.last_words.recv_timeout(Duration::from_secs(1));
                        let said = said.map(|line| format!(", saying `{}`", excerpt(&line, 200)));
                        format!("it ended before answering `{command}`{}", said.unwrap_or_default())
                    }
                };
            return Err(io::Error::other(why));
        }
    }

    /// Some engines refuse a pass and some insist on one, so one is sent only when it is missed.
    fn insist(&mut self, command: &str, passer: Option<Color>) -> io::Result<String> {
        let mut answer = self.ask(command)?;
        if let Some(side) = passer.filter(|_| answer.is_err()) {
            answer = self.ask(&format!("play {side} pass").to_lowercase())?.and(self.ask(command)?);
        }
        answer.map_err(|refusal| io::Error::other(format!("it refused `{command}`: {refusal}")))
    }
}

fn lines_of(pipe: impl Read) -> impl Iterator<Item = String> {
    let lines = BufReader::new(pipe.take(MAX_OUTPUT)).split(b'\n').map_while(Result::ok);
    lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned())
}

impl Player for Engine {
    fn symbol(&self) -> char {
        symbol(self.color)
    }

    fn next_move(&mut self, game: &Game, _: &mut Console) -> io::Result<Cell> {
        if self.told == 0 {
            self.insist("boardsize 8", None).and_then(|_| self.insist("clear_board", None))?;
        }
        let passer = |game: &Game| {
            (game.last_turn() == Some(Turn::Pass)).then(|| game.state().player().opponent())
        };
        for (before, turn) in game
            .history()
            .into_iter()
            .zip(game.turns())
            .skip(self.told)
            .filter(|(_, turn)| *turn != Turn::Pass)
        {
            self.insist(
                &format!("play {} {turn}", before.state().player()).to_lowercase(),
                passer(before),
            )?;
        }
        let answer =
            self.insist(&format!("genmove {}", self.color).to_lowercase(), passer(game))?;
        self.told = game.turns().len() + 1;
        answer.parse::<Turn>().map(Cell::from).map_err(|_| {
            io::Error::other(format!("it answered `{}` instead of a move", excerpt(&answer, 30)))
        })
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
