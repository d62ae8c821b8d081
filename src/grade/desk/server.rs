//! Serves the desk to this machine's own browser, and to nothing else.
//!
//! Every path starts with a secret. None names a file: the page's own files are in the binary, and a
//! student's are asked for by number.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HOST, HeaderValue, ORIGIN};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;

use super::session::{Session, random_id};
use crate::files::digest;

const MAX_REQUEST: usize = 16 << 20;
/// A browser sends every program's cookies for this machine: at most 180, of 4 kB each.
const MAX_HEADERS: usize = 1 << 20;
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
    ("settings.js", SCRIPT, include_str!("page/settings.js")),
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

type Reply = Response<Full<Bytes>>;

struct Server {
    session: Arc<Mutex<Session>>,
    port: u16,
    secret: String,
}

/// Starts listening, on any free port if `port` is 0. Gives the address to open.
pub fn serve(session: Arc<Mutex<Session>>, port: u16) -> Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}"))?;
    let (socket, secret) = (listener.local_addr()?, random_id()?);
    let address = format!("http://{socket}/{secret}/");
    let server = Arc::new(Server { session, port: socket.port(), secret });

    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    std::thread::spawn(move || runtime.block_on(server.listen(listener)));
    Ok(address)
}

impl Server {
    async fn listen(self: Arc<Self>, listener: tokio::net::TcpListener) {
        loop {
            let Ok((stream, _)) = listener.accept().await else { continue };
            let server = Arc::clone(&self);
            let service = service_fn(move |request| Arc::clone(&server).respond(request));
            let mut settings = http1::Builder::new();
            settings.max_buf_size(MAX_HEADERS).half_close(true);
            tokio::spawn(settings.serve_connection(TokioIo::new(stream), service));
        }
    }

    async fn respond(self: Arc<Self>, request: Request<Incoming>) -> Result<Reply> {
        let mut response = match self.admitted(&request) {
            Some(path) => (self.read_and_answer(request, path).await)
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
        Ok(response)
    }

    /// The path after the secret, if the request has the secret and comes from no other site.
    fn admitted(&self, request: &Request<Incoming>) -> Option<String> {
        let Server { port, secret, .. } = self;
        // A site can point its own name at this machine, and then its requests have that name here.
        let host = request.headers().get(HOST)?.to_str().ok()?;
        let is_own_host =
            ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{port}"));
        let mut origins = request.headers().get_all(ORIGIN).iter();
        let is_own_origin = origins.all(|origin| *origin == format!("http://{host}"));
        let (given, path) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        // Digests are compared, so that the time taken says nothing of how much of a guess was right.
        (is_own_host && is_own_origin && digest(given) == digest(secret)).then(|| path.to_owned())
    }

    async fn read_and_answer(&self, request: Request<Incoming>, path: String) -> Result<Reply> {
        let (head, body) = request.into_parts();
        let body = Limited::new(body, MAX_REQUEST).collect().await.map_err(|why| anyhow!(why))?;
        let (body, session) = (body.to_bytes(), Arc::clone(&self.session));
        // It may wait for the disk, and other requests must not wait with it.
        tokio::task::spawn_blocking(move || answer(&head.method, &path, &body, &session)).await?
    }
}

fn reply(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

fn answer(method: &Method, path: &str, body: &[u8], session: &Mutex<Session>) -> Result<Reply> {
    let session = || session.lock().unwrap_or_else(PoisonError::into_inner);
    if method == Method::POST && path == "ask" {
        let question = serde_json::from_slice(body).context("the request cannot be read")?;
        let answer = session().answer(question)?;
        return Ok(reply(StatusCode::OK, "application/json", answer.to_string()));
    }
    if let ["document", student, number] = Vec::from_iter(path.split('/'))[..] {
        let (bytes, is_pdf) = session().document(student, number.parse()?)?;
        // A browser saves bytes of no known kind, and never runs them.
        let kind = if is_pdf { "application/pdf" } else { "application/octet-stream" };
        return Ok(reply(StatusCode::OK, kind, bytes));
    }
    Ok(match PAGE.iter().find(|(name, ..)| *name == path) {
        Some(&(_, kind, text)) => reply(StatusCode::OK, kind, text),
        None => reply(StatusCode::NOT_FOUND, TEXT, "There is no such page."),
    })
}
