use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use greenroom_abstractions::{AssetData, LoadContext, LoadError, Loader, describe};
use greenroom_media::{Color, Image};
use miette::{Report, miette};

/// A folder whose files arrive only after they have been asked for, as they do on the web.
#[derive(Clone, Default)]
pub(crate) struct Files {
    path: Option<&'static str>,
    texts: BTreeMap<String, Arc<[u8]>>,
    images: BTreeMap<String, AssetData>,
    asked: BTreeSet<String>,
    arrived: BTreeSet<String>,
    /// What was asked for as an asset, and so would be reported by itself if it failed.
    pub(crate) dependencies: BTreeSet<String>,
    pub(crate) warnings: Vec<String>,
    /// How many times the loader has had to wait.
    pub(crate) waits: u32,
}

impl Files {
    pub(crate) fn text(mut self, path: &str, text: impl AsRef<[u8]>) -> Self {
        self.texts.insert(path.to_owned(), text.as_ref().into());
        self
    }

    /// Sets the path of the file that is loaded.
    pub(crate) fn at(self, path: &'static str) -> Self {
        Self { path: Some(path), ..self }
    }

    #[cfg(any(feature = "libgdx", feature = "ldtk"))]
    pub(crate) fn with_image(
        mut self,
        path: &str,
        image: impl greenroom_abstractions::Asset,
    ) -> Self {
        self.images.insert(path.to_owned(), AssetData::new(image));
        self
    }

    /// Adds an image in which each pixel's red and green are its x and y.
    pub(crate) fn image(mut self, path: &str, size: [u32; 2]) -> Self {
        let image = Image::from_fn(size, |at| Color::from_bytes([at.x as u8, at.y as u8, 0, 255]));
        self.images.insert(path.to_owned(), AssetData::new(image.unwrap()));
        self
    }

    pub(crate) fn load<L: Loader>(
        &mut self,
        loader: L,
        file: impl AsRef<[u8]>,
    ) -> Result<L::Asset, Report> {
        loop {
            match loader.load(file.as_ref(), self) {
                Ok(asset) => return Ok(asset),
                Err(LoadError::Failed(report)) => return Err(report),
                Err(LoadError::Waiting) => assert!(!self.asked.is_empty(), "it waits for nothing"),
            }
            self.arrived.append(&mut self.asked);
            self.waits += 1;
        }
    }

    /// The last part of the error's code, and its message.
    pub(crate) fn refusal(&mut self, loader: impl Loader, file: impl AsRef<[u8]>) -> String {
        let report = self.load(loader, file).err().expect("the file should be refused");
        assert!(report.help().is_some());
        let code = report.code().unwrap().to_string();
        format!("[{}] {}", code.rsplit("::").next().unwrap(), describe(report.as_ref()))
    }

    fn ask(&mut self, path: &str) -> Result<String, LoadError> {
        let path = path.to_owned();
        if self.arrived.contains(&path) {
            return Ok(path);
        }
        self.asked.insert(path);
        Err(LoadError::Waiting)
    }
}

fn missing() -> LoadError {
    miette!(help = "look again", "no such file").into()
}

impl LoadContext for Files {
    fn path(&self) -> &str {
        self.path.unwrap_or("art/file")
    }

    fn read(&mut self, path: &str) -> Result<Arc<[u8]>, LoadError> {
        let path = self.ask(path)?;
        let image = self.images.get(&path).map(|_| Arc::default());
        self.texts.get(&path).cloned().or(image).ok_or_else(missing)
    }

    fn list(&mut self, folder: &str, extension: &str) -> Result<Vec<String>, LoadError> {
        self.ask(&format!("{folder}*.{extension}"))?;
        let names = self.texts.keys().filter_map(|path| path.strip_prefix(folder));
        let names = names.filter(|name| name.ends_with(extension) && !name.contains('/'));
        Ok(names.map(String::from).collect())
    }

    fn dependency_data(&mut self, path: &str) -> Result<AssetData, LoadError> {
        let path = self.ask(path)?;
        self.dependencies.insert(path.clone());
        self.images.get(&path).cloned().ok_or_else(missing)
    }

    fn warn(&mut self, message: String) {
        self.warnings.push(message);
    }
}

/// The text as Notepad would save it.
pub(crate) fn from_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}
