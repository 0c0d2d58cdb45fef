//! Swapping the game's code while it runs.

use std::rc::Rc;

use greenroom_abstractions::{IntoPlayable, Result, RuntimeEvent, SharedError, describe};
use greenroom_hotreload::Create;
use greenroom_state::Snapshot;
use web_time::Instant;

use super::Session;
use crate::{
    HostError,
    assets::is_still_loading,
    host::{creator, requiring},
    troubles::Subject,
};

impl Session {
    /// Carries the game's state into another definition of it, as a hot reload does, and lists the
    /// migration steps that this took. On any error the old game plays on, with its state untouched.
    pub fn replace<G: IntoPlayable>(
        &mut self,
        game: impl Fn() -> G + 'static,
    ) -> Result<Vec<String>> {
        self.swap(Ok(creator(game)), None)
    }

    /// The same for a build of the game that is a dynamic library, as `greenroom::export!` describes.
    #[cfg(feature = "hotreload")]
    pub fn reload(&mut self, library: &std::path::Path) -> Result<Vec<String>> {
        let loaded = greenroom_hotreload::load(library);
        self.swap(loaded.map(|create| Rc::new(create) as _).map_err(Into::into), None)
    }

    /// Takes up the latest build of `greenroom dev`, if there is a new one.
    #[cfg(feature = "hotreload")]
    pub(super) fn poll_builds(&mut self) {
        use greenroom_hotreload::{Build, BuildOutcome};

        let Some((file, heard)) =
            self.builds.as_mut().filter(|_| self.frame.game.status().is_running)
        else {
            return;
        };
        let Some(build) = Build::read(file).filter(|build| build.stamp > *heard) else { return };
        *heard = build.stamp;
        crate::watchdog::note_build(&build, &self.frame);
        match build.outcome {
            // A refusal has been reported.
            BuildOutcome::Library(library) => _ = self.reload(&library),
            BuildOutcome::Errors(cause) => {
                self.frame.reports.troubles.note(Subject::Build, cause.clone());
                self.frame.publish(RuntimeEvent::ModuleRejected { cause });
            }
        }
    }

    /// Puts new code in the running game's place, with its state unless another is given.
    pub(crate) fn swap(
        &mut self,
        create: Result<Rc<Create>>,
        state: Option<Snapshot>,
    ) -> Result<Vec<String>> {
        let (began, has_own_state, frame) = (Instant::now(), state.is_some(), &mut self.frame);
        frame.reports.troubles.clear(&Subject::Build);
        #[cfg(feature = "devtools")]
        let offered = create.as_ref().ok().cloned();
        let swapped =
            create.and_then(|it| frame.reload(requiring(it, self.plugins.clone()), state));
        if swapped.as_ref().is_err_and(is_still_loading) {
            return swapped;
        }
        self.stamp += 1;
        let does_not_fit = cfg_select! {
            feature = "devtools" => self.keep_refused(offered.filter(|_| swapped.is_err())),
            _ => false,
        };
        let frame = &mut self.frame;
        match swapped {
            Ok(migrations) => {
                let steps =
                    migrations.iter().map(|step| format!("; migrated {step}")).collect::<String>();
                log::info!("build {} is running, after {:.0?}{steps}", self.stamp, began.elapsed());
                frame.resume_after_failure();
                frame.publish(RuntimeEvent::ModuleReloaded {
                    stamp: self.stamp,
                    migrations: migrations.clone(),
                });
                Ok(migrations)
            }
            Err(cause) => {
                let refusal = if does_not_fit && !has_own_state {
                    HostError::DoesNotFit
                } else {
                    HostError::Refused
                };
                let refusal = refusal(SharedError::new(cause));
                frame.reports.troubles.raise(Subject::Build, &refusal);
                frame.publish(RuntimeEvent::ModuleRejected { cause: describe(&refusal) });
                Err(refusal.into())
            }
        }
    }
}
