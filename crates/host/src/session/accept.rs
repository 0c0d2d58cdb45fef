//! Taking a build that was refused, without the state that did not fit it.

use std::rc::Rc;

use greenroom_abstractions::Result;
use greenroom_hotreload::Create;
use miette::{WrapErr, bail};

use super::Session;
use crate::platform::HAS_FILES;

impl Session {
    /// Swaps in the last refused build, and lists the migration steps and then what was dropped. On
    /// any error the old game plays on, with its state untouched.
    pub(crate) fn accept(&mut self) -> Result<(Vec<String>, Vec<String>)> {
        let Some(create) = self.tools.refused.clone() else {
            match HAS_FILES {
                true => bail!("no build is waiting: none was refused, or a later one is running"),
                false => {
                    bail!("a browser keeps no refused build: reload the page to start it afresh")
                }
            }
        };
        let mut state = self.frame.game.snapshot()?;
        let dropped = create()
            .and_then(|game| game.fit(&mut state))
            .wrap_err("the state cannot be made to fit the build, and the old code plays on")?;
        let migrations = self.swap(Ok(create), Some(state))?;
        if !dropped.is_empty() {
            self.frame.saves.note_dropped_state();
        }
        dropped.iter().for_each(|loss| log::warn!("{loss}"));
        Ok((migrations, dropped))
    }

    /// Keeps a refused build for [`accept`](Self::accept), and says whether the state is in its way.
    pub(super) fn keep_refused(&mut self, create: Option<Rc<Create>>) -> bool {
        self.tools.refused = create.filter(|_| HAS_FILES);
        let new = self.tools.refused.as_ref().and_then(|create| create().ok());
        new.zip(self.frame.game.snapshot().ok())
            .is_some_and(|(new, state)| new.check(&state).is_err())
    }
}
