use std::any::TypeId;

use greenroom_base::{Name, Result};

use crate::{App, Architecture, CoreError};

/// Installs components, hooks and other plugins. A plain function is a plugin.
///
/// ```
/// # use greenroom_core::*;
/// # struct Gravity(f32);
/// # impl Component for Gravity {}
/// fn physics(architecture: &mut Architecture<App>) -> Result {
///     Ok(architecture.add_model(Gravity(9.8))?)
/// }
///
/// struct Moon;
/// impl Plugin for Moon {
///     fn requires(&self) -> Vec<PluginId> {
///         vec![PluginId::of_val(&physics)]
///     }
///     fn install(self, architecture: &mut Architecture<App>) -> Result {
///         architecture.get_mut::<Gravity>()?.0 = 1.6;
///         Ok(())
///     }
/// }
///
/// let mut app = App::default();
/// app.add_plugin(Moon)?;
/// app.add_plugin(physics)?;
/// assert!(app.initialize()?.is_ready());
/// assert_eq!(app.get::<Gravity>()?.0, 1.6);
/// # Ok::<(), miette::Report>(())
/// ```
pub trait Plugin<C = App>: 'static {
    /// The plugins that must be installed before this one.
    fn requires(&self) -> Vec<PluginId> {
        Vec::new()
    }

    /// Registers what the plugin brings.
    fn install(self, architecture: &mut Architecture<C>) -> Result;
}

impl<C, F: FnOnce(&mut Architecture<C>) -> Result + 'static> Plugin<C> for F {
    fn install(self, architecture: &mut Architecture<C>) -> Result {
        self(architecture)
    }
}

/// Names a plugin by its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PluginId {
    type_id: TypeId,
    name: Name,
}

impl PluginId {
    /// The plugin of this type.
    pub fn of<P: 'static>() -> Self {
        Self { type_id: TypeId::of::<P>(), name: Name::of::<P>() }
    }

    /// The plugin that is this function, whose type cannot be written.
    pub fn of_val<P: 'static>(_plugin: &P) -> Self {
        Self::of::<P>()
    }

    /// Its name in messages.
    pub fn name(self) -> Name {
        self.name
    }
}

/// Plugins of any form `P`, handed out so that each comes after those it requires, and otherwise in
/// the order added. More can be added between two of them.
pub struct PluginQueue<P> {
    waiting: Vec<(PluginId, Vec<PluginId>, P)>,
    installed: Vec<PluginId>,
}

impl<P> PluginQueue<P> {
    /// Adds a plugin, unless it was added before.
    pub fn add(
        &mut self,
        id: PluginId,
        requires: Vec<PluginId>,
        plugin: P,
    ) -> Result<(), CoreError> {
        if self.installed.contains(&id) || self.requirements(id).is_some() {
            return Err(CoreError::Duplicate(id.name));
        }
        self.waiting.push((id, requires, plugin));
        Ok(())
    }

    /// The next plugin to install, `None` when all are, or why the rest cannot be.
    pub fn pop(&mut self) -> Result<Option<(PluginId, P)>, CoreError> {
        let Some(&(first, ..)) = self.waiting.first() else { return Ok(None) };
        let is_ready =
            |requires: &[PluginId]| requires.iter().all(|id| self.installed.contains(id));
        let ready = self.waiting.iter().position(|(_, requires, _)| is_ready(requires));
        let (id, _, plugin) = self.waiting.remove(ready.ok_or_else(|| self.explain(first))?);
        self.installed.push(id);
        Ok(Some((id, plugin)))
    }

    fn requirements(&self, id: PluginId) -> Option<&[PluginId]> {
        self.waiting
            .iter()
            .find(|(other, ..)| *other == id)
            .map(|(_, requires, _)| requires.as_slice())
    }

    /// Follows unmet requirements from a plugin that cannot be installed, to a gap or round a circle.
    fn explain(&self, stuck: PluginId) -> CoreError {
        let (mut path, mut plugin) = (vec![stuck], stuck);
        loop {
            let requires = self.requirements(plugin).unwrap_or_default();
            let unmet =
                requires.iter().copied().find(|id| !self.installed.contains(id)).unwrap_or(plugin);
            if self.requirements(unmet).is_none() {
                return CoreError::MissingPlugin { plugin: plugin.name, required: unmet.name };
            }
            let earlier = path.iter().position(|&id| id == unmet);
            path.push(unmet);
            if let Some(start) = earlier {
                return CoreError::PluginCycle(path[start..].iter().map(|id| id.name).collect());
            }
            plugin = unmet;
        }
    }
}

impl<P> Default for PluginQueue<P> {
    fn default() -> Self {
        Self { waiting: Vec::new(), installed: Vec::new() }
    }
}
