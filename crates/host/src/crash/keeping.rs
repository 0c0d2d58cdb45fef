use std::{cell::RefCell, collections::BTreeMap, path::PathBuf, rc::Rc};

use greenroom_abstractions::{Result, View};
use greenroom_timeline::{Crash, CrashLog, Entry, Header, Mask};
use web_time::Instant;

use crate::{Frame, platform};

/// What the game's `main` and its flags have chosen.
pub(crate) struct CrashOptions {
    pub(crate) is_on: bool,
    /// The game's version.
    pub(crate) version: Option<String>,
    /// Where the assets are, which errors mention.
    pub(crate) asset_root: PathBuf,
    #[cfg(all(feature = "devtools", not(target_family = "wasm")))]
    pub(crate) opening: Option<super::Opening>,
}

impl Default for CrashOptions {
    fn default() -> Self {
        // `greenroom package` sets this to the version in the game's manifest.
        let version = option_env!("GREENROOM_GAME_VERSION").map(Into::into);
        Self {
            is_on: !cfg!(feature = "devtools"),
            version,
            asset_root: PathBuf::new(),
            #[cfg(all(feature = "devtools", not(target_family = "wasm")))]
            opening: None,
        }
    }
}

/// All that goes into a report but its message.
pub(crate) struct Kept {
    log: CrashLog,
    game: String,
    version: Option<String>,
    view: View,
    is_drawing: bool,
}

impl Kept {
    /// The bytes of the report's file.
    pub(crate) fn report(&self, message: String, mask: &Mask) -> Vec<u8> {
        let mut versions = BTreeMap::new();
        let engine =
            [("greenroom", env!("CARGO_PKG_VERSION")), ("platform", platform::crash::NAME)];
        for (name, version) in
            engine.into_iter().chain(self.version.as_deref().map(|it| ("game", it)))
        {
            versions.insert(name.into(), version.into());
        }
        let View { pixels, scale, between } = self.view;
        let (pixels, drawing) = (pixels.into(), self.is_drawing.then_some(between));
        let mut header = Header::new(&self.game);
        header.crash = Some(Crash { message, versions, pixels, scale, drawing });
        self.log.report(header, mask)
    }
}

/// The part of a [`Frame`] that is ready for a crash. By default it keeps nothing.
#[derive(Default)]
pub(crate) struct Crashes {
    /// It is shared, because in a browser a panic leaves the frame borrowed for ever. It is never
    /// borrowed while the game's code runs.
    kept: Option<Rc<RefCell<Kept>>>,
    #[cfg(not(target_family = "wasm"))]
    pub(crate) options: CrashOptions,
    /// The report that this run has left.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) file: Option<PathBuf>,
}

impl Crashes {
    pub(crate) fn kept(&self) -> Option<&Rc<RefCell<Kept>>> {
        self.kept.as_ref()
    }

    /// Notes that a tick has ended, which [`Frame::keep_tick`] said to time from when it `began`.
    #[inline]
    pub(crate) fn note_tick_end(&self, began: Option<Instant>) {
        if let (Some(began), Some(kept)) = (began, &self.kept) {
            kept.borrow_mut().log.note_tick_time(began.elapsed());
        }
    }

    fn note_view(&self, view: View, is_drawing: bool) {
        if let Some(kept) = &self.kept {
            let kept = &mut *kept.borrow_mut();
            (kept.view, kept.is_drawing) = (view, is_drawing);
        }
    }
}

impl Frame {
    /// Opens the report that the flags name, or else begins to keep what a new one needs.
    pub(crate) fn set_up_crashes(&mut self, options: CrashOptions) -> Result {
        #[cfg(all(feature = "devtools", not(target_family = "wasm")))]
        if let Some(opening) = &options.opening {
            opening.open(self)?;
        }
        if options.is_on && !self.timeline.is_replaying() {
            let (settings, view) = (self.game.settings(), self.drawing.view);
            let (log, game) = (CrashLog::new(settings.tick_rate), settings.id.clone());
            let kept =
                Kept { log, game, version: options.version.clone(), view, is_drawing: false };
            self.crashes.kept = Some(Rc::new(RefCell::new(kept)));
        }
        #[cfg(not(target_family = "wasm"))]
        {
            self.crashes.options = options;
        }
        Ok(())
    }

    /// Keeps the inbox that a running game is about to get, after a keyframe if it is time for one.
    #[inline]
    pub(crate) fn keep_tick(&self) -> Option<Instant> {
        let kept = self.crashes.kept.as_ref()?;
        if kept.borrow().log.wants_keyframe(|| self.game.status().is_switching) {
            self.keep_keyframe(kept);
        }
        kept.borrow_mut().log.note_tick(&self.game.inbox).then(Instant::now)
    }

    /// Keeps what the game has taken in between two ticks.
    #[inline]
    pub(crate) fn keep_change(&self, entry: &Entry) {
        if let Some(kept) = self.crashes.kept.as_ref().filter(|_| !matches!(entry, Entry::Tick(_)))
        {
            kept.borrow_mut().log.note_change(entry, &|| self.assets.versions());
        }
    }

    /// Runs the ticks that are due, and leaves a report if one ends the game.
    pub(crate) fn tick_or_report(&mut self) -> Result {
        let ticked = (0..std::mem::take(&mut self.game.ticks_due)).try_for_each(|_| self.tick());
        ticked.inspect_err(|error| platform::crash::leave(self, error))
    }

    /// The same for drawing.
    pub(crate) fn draw_or_report(&mut self) -> Result {
        self.crashes.note_view(self.drawing.view, true);
        let drawn = self.drawing.draw(&mut self.game, &mut self.reports);
        drawn.inspect_err(|error| platform::crash::leave(self, error))?;
        self.crashes.note_view(self.drawing.view, false);
        Ok(())
    }

    #[cold]
    fn keep_keyframe(&self, kept: &RefCell<Kept>) {
        let (began, mut state) = (Instant::now(), kept.borrow_mut().log.begin_keyframe());
        let state = self.game.capture(&mut state).map(|()| state);
        kept.borrow_mut().log.end_keyframe(state, self.assets.versions(), began.elapsed());
    }
}
