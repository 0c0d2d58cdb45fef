//! Turns a file system's stream of events into one report for each save.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

use greenroom_abstractions::OnChange;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher, event::ModifyKind};
use web_time::Instant;

use super::folder::relative;

/// How long a file must be left alone before its save counts as complete.
const QUIET: Duration = Duration::from_millis(60);

/// Watches the folder, not its files, because editors save by replacing a file with another.
pub(super) fn start(root: &Path, changed: OnChange) -> notify::Result<RecommendedWatcher> {
    let root = root.canonicalize()?;
    let (touched, touches) = channel();
    let base = root.clone();
    let mut watcher =
        notify::recommended_watcher(move |event: notify::Result<Event>| match event {
            Ok(event) if event.need_rescan() => _ = touched.send(String::new()),
            Ok(event) => {
                let paths = event.paths.iter().filter(|path| alters(event.kind, path));
                paths
                    .filter_map(|path| relative(&base, path))
                    .for_each(|path| _ = touched.send(path));
            }
            Err(error) => log::warn!("a change to the assets may have been missed: {error}"),
        })?;
    watcher.watch(&root, RecursiveMode::Recursive)?;
    let thread = std::thread::Builder::new().name("greenroom-assets-watch".into());
    thread.spawn(move || report_when_quiet(&touches, &changed))?;
    Ok(watcher)
}

fn alters(kind: EventKind, path: &Path) -> bool {
    match kind {
        EventKind::Access(_) => false,
        EventKind::Modify(ModifyKind::Name(_)) => true,
        // Some systems say that a folder changed whenever one of its files does.
        EventKind::Modify(_) => !path.is_dir(),
        _ => true,
    }
}

/// Runs until the watcher is dropped.
fn report_when_quiet(touches: &Receiver<String>, changed: &OnChange) {
    let (mut last_touched, mut last_look) = (BTreeMap::new(), Instant::now());
    loop {
        let patience = if last_touched.is_empty() { Duration::MAX } else { QUIET / 4 };
        match touches.recv_timeout(patience) {
            Ok(path) => _ = last_touched.insert(path, Instant::now()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if last_look.elapsed() >= QUIET / 4 {
            last_look = Instant::now();
            let quiet = last_touched.extract_if(.., |_, touched| last_look - *touched >= QUIET);
            quiet.for_each(|(path, _)| changed(&path));
        }
    }
}
