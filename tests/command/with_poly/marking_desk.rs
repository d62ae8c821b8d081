//! A small graded class, and a client of the marking desk that asks what its page asks.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::support::work::{Desk, ML};

pub const GRADE: &str = "grade class --rubric rubric.toml --out marks";

/// Rook and Wren, whose work is right, with 10 marks for style.
pub fn class() -> Desk {
    let desk = Desk::new();
    desk.put("rubric.toml", "title = \"One\"\n[[criteria]]\nname = \"style\"\nmax = 10");
    desk.put("class/Rook/hw1.sml", ML).put("class/Wren/hw1.sml", format!("(* Wren *)\n{ML}"));
    desk
}

pub fn graded() -> Desk {
    let desk = class();
    desk.results(GRADE);
    desk
}

/// The page that this student is given.
pub fn page(desk: &Desk, name: &str) -> String {
    let pages = std::fs::read_dir(desk.path("marks/students")).unwrap();
    let mut pages = pages.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    pages.find(|page| page.contains(&format!("<h1>{name}"))).unwrap()
}

pub fn stored_scores(desk: &Desk) -> Vec<Option<f64>> {
    let score = |line| serde_json::from_str::<Value>(line).unwrap()["score"].as_f64();
    desk.read("marks/results.jsonl").lines().map(score).collect()
}

/// The bytes and the time of every file under this folder.
pub fn files_under(folder: &Path) -> BTreeMap<PathBuf, (Vec<u8>, SystemTime)> {
    let mut files = BTreeMap::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            let time = path.metadata().unwrap().modified().unwrap();
            files.insert(path.clone(), (std::fs::read(path).unwrap(), time));
        }
    }
    files
}

pub struct MarkingDesk {
    process: Child,
    pub host: String,
    pub secret: String,
}

impl Drop for MarkingDesk {
    /// It is killed, and has no chance to tidy up.
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// One student, as a tab of the browser has them on show.
pub struct Tab {
    pub row: Value,
    pub student: Value,
    seen: Value,
}

impl MarkingDesk {
    pub fn open(desk: &Desk, arguments: &str) -> MarkingDesk {
        let mut command = desk.command(&format!("review {arguments}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let parts = Vec::from_iter(address.split('/'));
        MarkingDesk { process, host: parts[2].to_owned(), secret: parts[3].to_owned() }
    }

    /// The status and the body of the reply. `head` is the request without its last headers.
    pub fn request(&self, head: &str, body: &str) -> (u16, String) {
        self.try_request(head, body).expect("the desk answers")
    }

    fn try_request(&self, head: &str, body: &str) -> Option<(u16, String)> {
        let mut stream = TcpStream::connect(&self.host).ok()?;
        let length = body.len();
        write!(stream, "{head}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}")
            .ok()?;
        let mut reply = String::new();
        stream.read_to_string(&mut reply).ok()?;
        Some((reply.get(9..12)?.parse().ok()?, reply.split_once("\r\n\r\n")?.1.to_owned()))
    }

    pub fn kill(&self) {
        let id = self.process.id().to_string();
        assert!(Command::new("sh").args(["-c", "kill -9 $0", &id]).status().unwrap().success());
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        self.request(&format!("GET /{}/{path} HTTP/1.1\r\nHost: {}", self.secret, self.host), "")
    }

    pub fn ask(&self, question: Value) -> Result<Value, String> {
        let head = format!("POST /{}/ask HTTP/1.1\r\nHost: {}", self.secret, self.host);
        match self.try_request(&head, &question.to_string()).ok_or("no answer")? {
            (200, body) => serde_json::from_str(&body).map_err(|error| error.to_string()),
            (_, why) => Err(why),
        }
    }

    fn view(&self, student: &Value) -> Value {
        self.ask(json!({ "ask": "view", "since": 0, "student": student, "hides_names": false }))
            .unwrap()
    }

    pub fn tab(&self, name: &str) -> Tab {
        let class = self.view(&Value::Null);
        let row = class["rows"].as_array().unwrap().iter().find(|row| row["member"] == name);
        let row = row.unwrap_or_else(|| panic!("no {name} in {}", class["rows"])).clone();
        let view = self.view(&row["key"]);
        Tab { row, student: view["student"].clone(), seen: view["seen"].clone() }
    }

    /// Saves these topics and values as one action, and gives its id.
    pub fn save(&self, tab: &Tab, edits: &[(Value, Value)]) -> Result<Value, String> {
        let edit = |(topic, value): &(Value, Value)| json!({ "owner": tab.row["owner"], "work": tab.row["work"], "topic": topic, "value": value });
        let edits = Vec::from_iter(edits.iter().map(edit));
        self.request_from(tab, json!({ "kind": "set", "edits": edits }))
    }

    pub fn request_from(&self, tab: &Tab, request: Value) -> Result<Value, String> {
        let question = json!({ "ask": "save", "request": request, "seen": tab.seen });
        Ok(self.ask(question)?["action"].clone())
    }

    pub fn undo(&self, action: &Value) {
        self.request_from(&self.tab("Rook"), json!({ "kind": "undo", "action": action })).unwrap();
    }

    pub fn set(&self, name: &str, edits: &[(Value, Value)]) -> Value {
        self.save(&self.tab(name), edits).unwrap()
    }

    pub fn score(&self, name: &str) -> Option<f64> {
        self.tab(name).row["score"].as_f64()
    }

    /// What is said of the student's one conflict, and the labels of its choices.
    pub fn conflict(&self, name: &str) -> (String, Vec<String>) {
        let Tab { row, student, .. } = self.tab(name);
        let [conflict] = &student["conflicts"].as_array().unwrap()[..] else { panic!("{student}") };
        assert!(row["score"].is_null() && row["needs_person"] == true);
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let choices = conflict["choices"].as_array().unwrap().iter().map(|one| text(&one[0]));
        (text(&conflict["says"]), choices.collect())
    }

    /// Takes the choice whose label starts so.
    pub fn settle(&self, name: &str, label: &str) {
        let conflict = self.tab(name).student["conflicts"][0].take();
        let mut choices = conflict["choices"].as_array().unwrap().iter();
        let choice = choices.find(|one| one[0].as_str().unwrap().starts_with(label)).unwrap();
        self.set(name, &[(conflict["topic"].clone(), choice[1].clone())]);
    }

    pub fn wait_for_reports(&self) {
        for _ in 0..1200 {
            if self.view(&Value::Null)["reports"]["are_current"] == true {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("the reports were not written: {}", self.view(&Value::Null)["reports"]);
    }
}

/// The words of a comment, with its points under `style`.
pub fn wording(id: &str, text: &str, points: f64) -> (Value, Value) {
    let value = json!({ "kind": "wording", "text": text, "points": points, "criterion": "style" });
    (json!({ "kind": "comment", "id": id }), value)
}

pub fn pin(id: &str, file: &str, line: usize) -> (Value, Value) {
    (
        json!({ "kind": "pin", "comment": id, "file": file, "line": line }),
        json!({ "kind": "pinned" }),
    )
}

/// Types this mark for `style`.
pub fn style(points: f64) -> (Value, Value) {
    (json!({ "kind": "criterion", "name": "style" }), json!({ "kind": "mark", "points": points }))
}

/// Presses Enter, which leaves `style` at what its comments make it.
pub fn done() -> (Value, Value) {
    (style(0.0).0, json!({ "kind": "mark", "points": 0, "follows_comments": true }))
}

pub fn overriding(check: Option<&str>, points: f64, reason: &str) -> (Value, Value) {
    let value = json!({ "kind": "override", "points": points, "reason": reason });
    (json!({ "kind": "override", "check": check }), value)
}
