//! A small graded class, and a client of the marking desk that asks what its page asks.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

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
        self.ask(json!({ "ask": "view", "since": 0, "student": student })).unwrap()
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
        let request = json!({ "kind": "set", "seen": tab.seen, "edits": edits });
        Ok(self.ask(json!({ "ask": "save", "request": request }))?["action"].clone())
    }

    pub fn set(&self, name: &str, edits: &[(Value, Value)]) -> Value {
        self.save(&self.tab(name), edits).unwrap()
    }

    pub fn score(&self, name: &str) -> Option<f64> {
        self.tab(name).row["score"].as_f64()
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

/// Marks `style`, so many points away from what its comments make it.
pub fn style(offset: f64) -> (Value, Value) {
    (json!({ "kind": "criterion", "name": "style" }), json!({ "kind": "offset", "points": offset }))
}
