//! Serves the desk to this machine's own browser, and to nothing else.
//!
//! Every path starts with a secret. None names a file: the page's own files are in the binary, and a
//! student's are asked for by number.

use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use oxhttp::Server;
use oxhttp::model::header::{CONTENT_TYPE, HOST, ORIGIN};
use oxhttp::model::{Body, HeaderValue, Method, Request, Response, StatusCode};
use serde::Deserialize;
use serde_json::json;

use super::edits;
use super::session::{Session, random_id};
use crate::files::digest;

const MAX_REQUEST: u64 = 16 << 20;
const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

/// Each file's name, type and text.
const PAGE: [(&str, &str, &str); 17] = [
    ("", HTML, include_str!("page/index.html")),
    ("desk.css", CSS, include_str!("page/desk.css")),
    ("api.js", SCRIPT, include_str!("page/api.js")),
    ("comments.js", SCRIPT, include_str!("page/comments.js")),
    ("dialogs.js", SCRIPT, include_str!("page/dialogs.js")),
    ("dom.js", SCRIPT, include_str!("page/dom.js")),
    ("edits.js", SCRIPT, include_str!("page/edits.js")),
    ("keys.js", SCRIPT, include_str!("page/keys.js")),
    ("main.js", SCRIPT, include_str!("page/main.js")),
    ("marks.js", SCRIPT, include_str!("page/marks.js")),
    ("names.js", SCRIPT, include_str!("page/names.js")),
    ("pairs.js", SCRIPT, include_str!("page/pairs.js")),
    ("queue.js", SCRIPT, include_str!("page/queue.js")),
    ("source.js", SCRIPT, include_str!("page/source.js")),
    ("state.js", SCRIPT, include_str!("page/state.js")),
    ("student.js", SCRIPT, include_str!("page/student.js")),
    ("troubles.js", SCRIPT, include_str!("page/troubles.js")),
];

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; frame-src \
         'self'; img-src data:; frame-ancestors 'self'; base-uri 'none'; form-action 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// What the page can ask, as the body of a `POST` to `ask`.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    View { since: u64, student: Option<String> },
    Pair { number: usize },
    Save { request: edits::Request },
}

/// Starts listening, on any free port if `port` is 0. Gives the address to open.
pub fn serve(session: Arc<Mutex<Session>>, port: u16) -> Result<String> {
    let unavailable = || format!("cannot listen on port {port}");
    let socket =
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|trial| trial.local_addr());
    let (socket, secret) = (socket.with_context(unavailable)?, random_id()?);
    let address = format!("http://{socket}/{secret}/");
    let respond = move |request: &mut Request<Body>| {
        let mut response = match admitted(request, socket.port(), &secret) {
            Some(path) => answer(request, &path, &session)
                .unwrap_or_else(|error| reply(StatusCode::BAD_REQUEST, TEXT, format!("{error:#}"))),
            None => reply(
                StatusCode::FORBIDDEN,
                TEXT,
                "Open the address that `outflank review` printed.",
            ),
        };
        for (name, value) in HEADERS {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    };
    Server::new(respond).bind(socket).spawn().with_context(unavailable)?;
    Ok(address)
}

/// The path after the secret, if the request has the secret and comes from no other site.
fn admitted(request: &Request<Body>, port: u16, secret: &str) -> Option<String> {
    // A site can point its own name at this machine, and then its requests have that name here.
    let host = request.headers().get(HOST)?.to_str().ok()?;
    let is_own_host =
        ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{port}"));
    let is_own_origin =
        request.headers().get_all(ORIGIN).iter().all(|origin| *origin == format!("http://{host}"));
    let (given, path) = request.uri().path().strip_prefix('/')?.split_once('/')?;
    // Digests are compared, so that the time taken says nothing of how much of a guess was right.
    (is_own_host && is_own_origin && digest(given) == digest(secret)).then(|| path.to_owned())
}

fn reply(status: StatusCode, kind: &'static str, body: impl Into<Body>) -> Response<Body> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

fn answer(
    request: &mut Request<Body>,
    path: &str,
    session: &Mutex<Session>,
) -> Result<Response<Body>> {
    let session = || session.lock().unwrap_or_else(PoisonError::into_inner);
    if request.method() == Method::POST && path == "ask" {
        let mut body = Vec::new();
        request.body_mut().take(MAX_REQUEST).read_to_end(&mut body)?;
        let answer = match serde_json::from_slice(&body).context("the request cannot be read")? {
            Question::View { since, student } => session().view(since, student.as_deref())?,
            Question::Pair { number } => session().pair(number)?,
            Question::Save { request } => json!({ "action": session().save(request)? }),
        };
        return Ok(reply(StatusCode::OK, "application/json", answer.to_string()));
    }
    if let ["pdf", student, number] = Vec::from_iter(path.split('/'))[..] {
        let pdf = session().pdf(student, number.parse()?)?;
        return Ok(reply(StatusCode::OK, "application/pdf", pdf));
    }
    if path == "licences" {
        // The highlighter's descriptions of languages ask that their notices go with them.
        return Ok(reply(StatusCode::OK, TEXT, two_face::acknowledgement::listing().to_md()));
    }
    Ok(match PAGE.iter().find(|(name, ..)| *name == path) {
        Some(&(_, kind, text)) => reply(StatusCode::OK, kind, text),
        None => reply(StatusCode::NOT_FOUND, TEXT, "There is no such page."),
    })
}
