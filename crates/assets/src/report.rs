//! Tells the outside what has changed. It compares the cache with what was last reported, so the
//! order in which loads finished leaves no trace.

use std::collections::HashSet;

use greenroom_abstractions::{AssetUpdate, RuntimeEvent, SharedError, describe};
use greenroom_media::Name;

use crate::{AssetCache, Notice, NoticeKind, notice::Warning};

impl AssetCache {
    pub(crate) fn report(
        &mut self,
        updates: &mut Vec<AssetUpdate>,
        events: &mut Vec<RuntimeEvent>,
    ) {
        let alive = self.sweep();
        events.extend(self.released.drain(..).map(|name| RuntimeEvent::AssetReleased { name }));
        for (path, needed_by) in alive {
            self.report_warnings(path, needed_by);
            self.report_outcome(path, events);
        }
        self.running.announce(&self.store, updates);
        for session in &mut self.running.sessions {
            if let Some(report) = session.take_late_refusal() {
                let name = session.owner.name;
                events.push(RuntimeEvent::AssetFailed { name, cause: describe(&report) });
                self.notices.push(Notice { name, kind: NoticeKind::ReloadFailed, report });
            }
            session.report(&self.store, updates);
        }
    }

    fn report_warnings(&mut self, path: Name, needed_by: Option<Name>) {
        let Some(entry) = self.store.entries.get_mut(&path) else { return };
        let mut said = HashSet::new();
        for mut warning in std::mem::take(&mut entry.unreported_warnings) {
            if let Warning::WrongCase { asked_by: asked_by @ None, .. } = &mut warning {
                let holder =
                    || self.running.sessions.iter().find(|it| it.paths().any(|held| held == path));
                let file = needed_by.map(|file| file.to_string());
                *asked_by = file.or_else(|| Some(holder()?.owner.to_string()));
            }
            if said.insert(warning.to_string()) {
                log::warn!("{warning}");
                let kind = match warning {
                    Warning::Loader { .. } => NoticeKind::Warning,
                    Warning::WrongCase { .. } => NoticeKind::WrongCase,
                };
                self.notices.push(Notice { name: path, kind, report: SharedError::new(warning) });
            }
        }
    }

    fn report_outcome(&mut self, name: Name, events: &mut Vec<RuntimeEvent>) {
        let Some(entry) = self.store.entries.get_mut(&name) else { return };
        if let Some(version) = &entry.good {
            match entry.reported_version.replace(version.number) {
                None => events.push(RuntimeEvent::AssetLoaded { name }),
                Some(old) if old != version.number => {
                    events.push(RuntimeEvent::AssetReloaded { name });
                }
                Some(_) => {}
            }
        }
        if std::mem::take(&mut entry.unreported_error)
            && let Some(report) = entry.error.clone()
        {
            let kind =
                if entry.good.is_some() { NoticeKind::ReloadFailed } else { NoticeKind::Failed };
            let cause = describe(&report);
            let is_optional = self.running.sessions.iter().any(|it| it.can_do_without(name));
            if kind == NoticeKind::Failed && is_optional {
                log::warn!("an optional asset is missing: {cause}");
            }
            events.push(RuntimeEvent::AssetFailed { name, cause });
            self.notices.push(Notice { name, kind, report });
        }
    }
}
