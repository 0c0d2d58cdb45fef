//! A game only meets a Tiled tileset or template inside a map, so each is checked by way of a
//! stand-in: the smallest map that uses it.

use std::{error::Error, fmt};

use greenroom::media::Name;
use greenroom_abstractions::{Deliver, DeliverPaths, SharedError, Source};
use greenroom_assets::FolderSource;
use miette::Diagnostic;

/// What a stand-in's name has after that of its part.
const SUFFIX: &str = "#stand-in.tmx";

pub(super) fn is_part(file: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, end)| matches!(&*end.to_lowercase(), "tsx" | "tx"))
}

/// The name under which a file is loaded.
pub(super) fn loaded_as(file: Name) -> Name {
    if is_part(&file) { Name::intern(&format!("{file}{SUFFIX}")) } else { file }
}

/// A folder, and the stand-ins for its files.
pub(super) struct WithStandIns(pub(super) FolderSource);

impl Source for WithStandIns {
    fn read(&self, path: &str, deliver: Deliver) {
        let Some(part) = path.strip_suffix(SUFFIX) else { return self.0.read(path, deliver) };
        let file_name = part.rsplit('/').next().unwrap_or(part);
        let escaped: String = file_name.chars().map(|c| format!("&#{};", c as u32)).collect();
        let body = if part.to_lowercase().ends_with(".tsx") {
            format!(r#"<tileset firstgid="1" source="{escaped}"/>"#)
        } else {
            format!(r#"<objectgroup><object id="1" template="{escaped}"/></objectgroup>"#)
        };
        let map = format!(r#"<map width="1" height="1" tilewidth="1" tileheight="1">{body}</map>"#);
        deliver(Ok(map.into_bytes().into()));
    }

    fn list(&self, folder: &str, deliver: DeliverPaths) {
        self.0.list(folder, deliver);
    }
}

/// A report whose headline names the part where it named the stand-in.
#[derive(Debug, Diagnostic)]
#[diagnostic(forward(0))]
pub(super) struct Unmasked(pub(super) SharedError);

impl fmt::Display for Unmasked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_string().replace(SUFFIX, ""))
    }
}

impl Error for Unmasked {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source()
    }
}
