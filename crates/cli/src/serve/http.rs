//! Just enough HTTP for a browser on this machine: one `GET` or `HEAD` on each connection.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::Arc,
    thread,
    time::Duration,
};

use percent_encoding::percent_decode_str;

const MAX_HEAD_BYTES: u64 = 64 << 10;
const MAX_CONNECTIONS: usize = 256;
/// How long a client may stay silent, or leave its answer unread.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Request {
    /// Decoded, and without its first `/`.
    pub(super) path: String,
    pub(super) query: String,
}

impl Request {
    pub(super) fn number(&self, key: &str) -> Result<Option<u64>, Refusal> {
        let value =
            self.query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
        value.map(str::parse).transpose().map_err(|_| Refusal::Malformed)
    }
}

/// Its text is the answer's status.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("400 Bad Request")]
    Malformed,
    /// A web site can point a name of its own at this machine, and would then read the answers.
    #[error("403 Forbidden")]
    ForeignHost,
    #[error("404 Not Found")]
    NotFound,
    #[error("405 Method Not Allowed")]
    Method,
}

/// Answers requests for ever, each on a thread of its own, since one for news may wait long.
pub(super) fn serve<A>(listener: &TcpListener, answer: A)
where
    A: Fn(&Request) -> Result<Vec<u8>, Refusal> + Send + Sync + 'static,
{
    let answer = Arc::new(answer);
    for stream in listener.incoming().flatten() {
        if Arc::strong_count(&answer) <= MAX_CONNECTIONS {
            let answer = answer.clone();
            _ = thread::Builder::new().spawn(move || converse(stream, &*answer));
        }
    }
}

fn converse(
    mut stream: TcpStream,
    answer: impl Fn(&Request) -> Result<Vec<u8>, Refusal>,
) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let (mut reader, mut head) = (BufReader::new((&stream).take(MAX_HEAD_BYTES)), Vec::new());
    // The head ends at an empty line.
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}

    let found = parse(&head).and_then(|it| Ok((media_type(&it.path), answer(&it)?)));
    let (status, media_type, body) = match found {
        Ok((media_type, body)) => ("200 OK".to_owned(), media_type, body),
        Err(refusal) => (refusal.to_string(), "text/plain", refusal.to_string().into_bytes()),
    };
    let length = body.len();
    let preamble = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {length}\r\n\
         Allow: GET, HEAD\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
         Connection: close\r\n\r\n"
    );
    stream.write_all(preamble.as_bytes())?;
    stream.write_all(if head.starts_with(b"HEAD ") { &[] } else { &body })
}

fn parse(head: &[u8]) -> Result<Request, Refusal> {
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(head).is_ok_and(|status| status.is_complete()) {
        return Err(Refusal::Malformed);
    }
    let host = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("host"));
    if !host.is_some_and(|host| is_this_machine(&String::from_utf8_lossy(host.value))) {
        return Err(Refusal::ForeignHost);
    }
    if !matches!(request.method, Some("GET" | "HEAD")) {
        return Err(Refusal::Method);
    }
    let target = request.path.and_then(|it| it.strip_prefix('/')).ok_or(Refusal::Malformed)?;
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let path = if path.is_empty() { "index.html" } else { path };
    let path = percent_decode_str(path).decode_utf8().map_err(|_| Refusal::Malformed)?;
    Ok(Request { path: path.into_owned(), query: query.to_owned() })
}

/// Any port will do, as a forwarded one has another number.
fn is_this_machine(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1", "[::1]"].iter().any(|ours| name.eq_ignore_ascii_case(ours))
}

/// Only those that a browser acts on. The game reads its assets as bytes.
fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
