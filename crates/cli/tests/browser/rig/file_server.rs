//! A plain file server that knows nothing of Greenroom, and misbehaves when asked to.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use parking_lot::{Condvar, Mutex};

/// The folder is never at the top of the site.
const SUB_PATH: &str = "/games/7/";
/// At the top is a page that is too long for its window, with the game in a frame.
const PORTAL: &str = r#"<!doctype html><link rel="icon" href="data:,">
    <body style="margin: 0; height: 3000px">
    <iframe src="games/7/index.html" style="margin: 20px; width: 512px; height: 288px; border: 0"></iframe>"#;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    NotFound,
    /// As a host does that answers every unknown address with its front page.
    Page,
    /// The connection ends halfway through the file.
    Dropped,
    /// The second half waits until the fault is mended.
    Stalled,
}

pub(crate) struct FileServer {
    pub(crate) portal: String,
    /// The address of the folder.
    pub(crate) url: String,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    folder: PathBuf,
    faults: Mutex<BTreeMap<String, Fault>>,
    mended: Condvar,
    asked: Mutex<Vec<String>>,
}

impl FileServer {
    pub(crate) fn new(folder: &Path) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let portal = format!("http://{}", listener.local_addr().unwrap());
        let shared = Arc::new(Shared { folder: folder.to_owned(), ..Shared::default() });
        let server = Self { url: format!("{portal}{SUB_PATH}"), portal, shared: shared.clone() };
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let shared = shared.clone();
                thread::spawn(move || shared.answer(stream));
            }
        });
        server
    }

    pub(crate) fn spoil(&self, file: &str, fault: Fault) {
        self.shared.faults.lock().insert(file.to_owned(), fault);
    }

    pub(crate) fn mend(&self) {
        self.shared.faults.lock().clear();
        self.shared.mended.notify_all();
    }

    /// The renderers whose code has been asked for since the last call.
    pub(crate) fn renderers_downloaded(&self) -> Vec<&'static str> {
        let asked = std::mem::take(&mut *self.shared.asked.lock());
        let was_asked = |name: &&str| asked.iter().any(|file| file.starts_with(name));
        ["gl1", "gl2"].into_iter().filter(was_asked).collect()
    }
}

impl Shared {
    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let Some(path) = head.first().and_then(|line| line.split([' ', '?']).nth(1)) else {
            return Ok(());
        };
        let file =
            path.strip_prefix(SUB_PATH).map(|it| if it.is_empty() { "index.html" } else { it });
        self.asked.lock().extend(file.map(str::to_owned));
        let fault = file.and_then(|file| self.faults.lock().get(file).copied());
        let body = match fault {
            Some(Fault::NotFound) => None,
            _ if fault == Some(Fault::Page) || path == "/" => Some(PORTAL.into()),
            _ => file.and_then(|file| fs::read(self.folder.join(file)).ok()),
        };

        let (status, body) = body.map_or((404, Vec::new()), |body| (200, body));
        let is_script = path.ends_with(".js") && fault != Some(Fault::Page);
        let media_type = if is_script { "text/javascript" } else { "text/html" };
        let preamble = format!(
            "HTTP/1.0 {status} \r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        let (first_half, second_half) = body.split_at(body.len() / 2);
        stream.write_all(&[preamble.as_bytes(), first_half].concat())?;
        match fault {
            Some(Fault::Dropped) => return Ok(()),
            Some(Fault::Stalled) => {
                self.mended.wait_while(&mut self.faults.lock(), |it| !it.is_empty())
            }
            _ => {}
        }
        stream.write_all(second_half)
    }
}
