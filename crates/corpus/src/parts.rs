//! The files that a game does not load by their own names.

use std::{
    collections::BTreeSet,
    path::Path,
    sync::{Arc, Mutex},
};

use greenroom_abstractions::{Deliver, DeliverPaths, Source};
use greenroom_assets::FolderSource;

use crate::folder::Folder;

/// What a stand-in's name has after that of its part.
const SUFFIX: &str = "#stand-in.tmx";

/// What a file with no loader is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// Another file's loader has read it, as with a model's buffer or a project's level.
    Part,
    /// A licence, or other words for people.
    Note,
    Unknown,
}

impl Role {
    /// Every asset has to be loaded first.
    pub(crate) fn of(path: &str, folder: &Folder) -> Self {
        match &*extension(path) {
            _ if folder.was_read(path) => Self::Part,
            "" | "md" | "txt" | "license" => Self::Note,
            _ => Self::Unknown,
        }
    }

    pub(crate) fn line(self, path: &str) -> String {
        match self {
            Self::Part => format!("part  {path}: read through another file"),
            Self::Note => format!("note  {path}: not an asset"),
            Self::Unknown => format!("skip  {path}: no loader"),
        }
    }
}

/// For a Tiled tileset or template, the name of the smallest map that uses it.
pub(crate) fn stand_in(path: &str) -> Option<String> {
    matches!(&*extension(path), "tsx" | "tsj" | "tx" | "tj").then(|| format!("{path}{SUFFIX}"))
}

fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A folder with its stand-ins, which notes what is read from it.
#[derive(Clone)]
pub(crate) struct PartSource {
    folder: FolderSource,
    read: Arc<Mutex<BTreeSet<String>>>,
}

impl PartSource {
    pub(crate) fn new(root: &Path) -> Self {
        Self { folder: FolderSource::new(root), read: Arc::default() }
    }

    pub(crate) fn was_read(&self, path: &str) -> bool {
        self.read.lock().is_ok_and(|read| read.contains(path))
    }
}

impl Source for PartSource {
    fn read(&self, path: &str, deliver: Deliver) {
        if let Ok(mut read) = self.read.lock() {
            read.insert(path.into());
        }
        let Some(part) = path.strip_suffix(SUFFIX) else { return self.folder.read(path, deliver) };
        let file_name = part.rsplit('/').next().unwrap_or(part);
        let escaped: String = file_name.chars().map(|c| format!("&#{};", c as u32)).collect();
        let body = match &*extension(part) {
            "tsx" | "tsj" => format!(r#"<tileset firstgid="1" source="{escaped}"/>"#),
            _ => format!(r#"<objectgroup><object id="1" template="{escaped}"/></objectgroup>"#),
        };
        let map = format!(r#"<map width="1" height="1" tilewidth="1" tileheight="1">{body}</map>"#);
        deliver(Ok(map.into_bytes().into()));
    }

    fn list(&self, folder: &str, deliver: DeliverPaths) {
        self.folder.list(folder, deliver);
    }
}
