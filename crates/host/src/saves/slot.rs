//! A slot's files. Its save is `slot-NAME.save`, and the one before `slot-NAME.previous`. One that is
//! set aside is `slot-NAME.refused` or `slot-NAME.conflict`, with `-2` and so on for more, and goes
//! by the name `NAME.refused`. The prefix keeps a slot called `con` from being a device on Windows.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::{SaveError, file::SaveFile};
use crate::platform::{lower_case, normalised, storage, upper_case};

pub(super) const SAVE: &str = "save";
pub(super) const PREVIOUS: &str = "previous";
/// Why a save was set aside: a build could not load it, or two runs saved the slot.
pub(super) const REFUSED: &str = "refused";
pub(super) const CONFLICT: &str = "conflict";

const MAX_CHARS: usize = 64;
/// What leaves room for the rest of a file's name. Only letters past U+FFFF can reach it.
const MAX_BYTES: usize = 232;

pub(crate) struct Slot {
    pub(super) folder: PathBuf,
    /// The name as its files spell it.
    pub(crate) name: String,
    /// The extensions of the saves that are set aside.
    pub(super) asides: BTreeSet<String>,
    /// Which of those was asked for, if one was.
    pub(super) chosen: Option<String>,
}

/// The save that a name leads to.
pub(crate) struct Found {
    pub(crate) file: SaveFile,
    /// What is wrong with the latest save, if this is the one before.
    pub(crate) damage: Option<SaveError>,
}

impl Slot {
    /// Every slot that has a file, by name.
    pub(super) fn all(folder: &Path) -> Vec<Self> {
        let mut slots = BTreeMap::<String, BTreeSet<String>>::new();
        for file in storage::list(folder) {
            let parts = file.strip_prefix("slot-").and_then(|rest| rest.rsplit_once('.'));
            match parts {
                Some((name, SAVE | PREVIOUS)) => _ = slots.entry(name.into()).or_default(),
                Some((name, extension)) if is_aside(extension) => {
                    slots.entry(name.into()).or_default().insert(extension.into());
                }
                _ => {}
            }
        }
        let slot = |(name, asides)| Self { folder: folder.into(), name, asides, chosen: None };
        slots.into_iter().map(slot).collect()
    }

    /// The slot that a name means, whatever its letter case and Unicode form.
    pub(super) fn named(folder: PathBuf, asked: &str) -> Result<Self, SaveError> {
        let (name, chosen) = match asked.rsplit_once('.') {
            Some((name, extension)) if is_aside(extension) => (name, Some(extension.into())),
            _ => (asked, None),
        };
        let key = folded(name);
        let alike = Self::all(&folder).into_iter().filter(|slot| folded(&slot.name) == key);
        // Linux may have several, from a build that told them apart.
        if let Some(slot) = alike.min_by_key(|slot| slot.name != name) {
            return Ok(Self { chosen, ..slot });
        }
        let name = new_name(name).ok_or_else(|| SaveError::Slot(asked.into()))?;
        Ok(Self { folder, name, asides: BTreeSet::new(), chosen })
    }

    pub(super) fn path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("slot-{}.{extension}", self.name))
    }

    pub(super) fn open(&self, extension: &str) -> Result<Option<SaveFile>, SaveError> {
        SaveFile::open(self.path(extension))
    }

    pub(crate) fn read(&self) -> Result<Option<Found>, SaveError> {
        let whole = |file| Found { file, damage: None };
        if let Some(extension) = &self.chosen {
            return Ok(self.open(extension)?.map(whole));
        }
        Ok(match self.open(SAVE)? {
            // The process died between the two renames.
            None => self.open(PREVIOUS)?.map(whole),
            Some(latest) if latest.is_damaged() => Some(match self.open(PREVIOUS) {
                Ok(Some(file)) if !file.is_damaged() => {
                    Found { file, damage: latest.snapshot().err() }
                }
                _ => whole(latest),
            }),
            Some(latest) => Some(whole(latest)),
        })
    }

    /// The saves that are set aside, with their names.
    pub(super) fn set_aside(&self) -> impl Iterator<Item = (String, SaveFile)> {
        let open = |extension| Some((self.aside_name(extension), self.open(extension).ok()??));
        self.asides.iter().map(String::as_str).filter_map(open)
    }

    /// Sets a copy of the file aside, unless there is one, and gives its name.
    pub(super) fn keep(&mut self, file: &SaveFile, reason: &str) -> Result<String, SaveError> {
        if let Some((name, _)) = self.set_aside().find(|it| it.1.fingerprint == file.fingerprint) {
            return Ok(name);
        }
        let numbered = (2_u64..).map(|number| format!("{reason}-{number}"));
        let mut extensions = std::iter::once(reason.to_owned()).chain(numbered);
        let free = extensions.find(|it| !self.asides.contains(it)).unwrap_or_default();
        file.copy_to(&self.path(&free))?;
        let name = self.aside_name(&free);
        self.asides.insert(free);
        Ok(name)
    }

    fn aside_name(&self, extension: &str) -> String {
        format!("{}.{extension}", self.name)
    }
}

/// What all the spellings of a slot's name have in common, and how a new slot spells it.
#[cfg(all(feature = "devtools", not(target_family = "wasm")))]
pub(crate) fn spellings(name: &str) -> Result<(String, String), SaveError> {
    Ok((folded(name), new_name(name).ok_or_else(|| SaveError::Slot(name.into()))?))
}

/// The name as a new slot's files spell it, if a slot may have it.
fn new_name(name: &str) -> Option<String> {
    let name = normalised(name);
    let has_size = (1..=MAX_CHARS).contains(&name.chars().count()) && name.len() <= MAX_BYTES;
    (has_size && name.chars().all(is_allowed)).then_some(name)
}

fn is_aside(extension: &str) -> bool {
    let (reason, number) = extension.split_once('-').unwrap_or((extension, "1"));
    [REFUSED, CONFLICT].contains(&reason) && number.parse::<u64>().is_ok()
}

/// File systems reserve only ASCII. Past it, scripts need marks and joiners that are not letters.
fn is_allowed(c: char) -> bool {
    c.is_ascii_alphanumeric() || [' ', '-', '_'].contains(&c) || !(c.is_ascii() || c.is_control())
}

/// Lower case first, because the upper case of `ß` is `SS` and that of `ẞ` is itself. The dotless `ı`
/// stays apart, since it is not a case of `i`.
fn folded(name: &str) -> String {
    let lower = lower_case(&normalised(name));
    normalised(&Vec::from_iter(lower.split('ı').map(upper_case)).join("ı"))
}
