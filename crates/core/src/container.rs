use std::{
    any::{Any, TypeId, type_name},
    collections::{BTreeMap, HashMap, VecDeque},
    marker::PhantomData,
};

use greenroom_base::{Name, Result};

use crate::{Component, CoreError, Key, Loan, Pass};

/// The kinds of component, in the order in which they start.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Utility,
    Model,
    System,
}

pub(crate) type Update<C> = fn(&mut dyn Any, &mut C) -> Result;

pub(crate) struct Slot<C> {
    pub(crate) name: Name,
    pub(crate) is_started: bool,
    pub(crate) update: Option<Update<C>>,
    /// `None` during the component's own callbacks.
    pub(crate) component: Option<Box<dyn Component<C>>>,
}

/// One instance of each type, in the order registered.
pub(crate) struct Container<C> {
    pub(crate) slots: Vec<Slot<C>>,
    positions: HashMap<Name, usize>,
    /// The slots of the systems in the order in which they run, by [`Pass`].
    pub(crate) schedule: [Vec<usize>; 2],
    /// The components that have not begun to start, by kind.
    waiting: [VecDeque<Name>; 3],
    /// By the type that is looked up: a slot, and the `Box<dyn Cast<_>>` from its component.
    views: BTreeMap<TypeId, (usize, Box<dyn Any>)>,
}

impl<C: 'static> Container<C> {
    pub(crate) fn insert<T: Component<C>>(
        &mut self,
        kind: Kind,
        component: T,
        update: Option<Update<C>>,
    ) -> Result<(), CoreError> {
        let name = component.name();
        if self.position(name).is_some() || self.views.contains_key(&TypeId::of::<T>()) {
            return Err(CoreError::Duplicate(name));
        }
        self.add_view::<T, T>(self.slots.len(), |same| same, |same| same);
        self.positions.insert(name, self.slots.len());
        self.waiting[kind as usize].push_back(name);
        self.schedule[Pass::Main as usize].extend(update.map(|_| self.slots.len()));
        let component = Box::new(component);
        self.slots.push(Slot { name, is_started: false, update, component: Some(component) });
        Ok(())
    }

    pub(crate) fn expose<T: 'static, U: ?Sized + 'static>(
        &mut self,
        shared: impl Fn(&T) -> &U + 'static,
        exclusive: impl Fn(&mut T) -> &mut U + 'static,
    ) -> Result<(), CoreError> {
        let &(slot, _) =
            self.views.get(&TypeId::of::<T>()).ok_or_else(|| self.missing(type_name::<T>()))?;
        if self.views.contains_key(&TypeId::of::<U>()) {
            return Err(CoreError::Duplicate(Name::of::<U>()));
        }
        self.add_view(slot, shared, exclusive);
        Ok(())
    }

    pub(crate) fn has<U: ?Sized + 'static>(&self) -> bool {
        self.views.contains_key(&TypeId::of::<U>())
    }

    pub(crate) fn get<U: ?Sized + 'static>(&self) -> Result<&U, CoreError> {
        let (slot, cast) = view::<U>(&self.views).ok_or_else(|| self.missing(type_name::<U>()))?;
        let Slot { name, component, .. } = &self.slots[slot];
        component
            .as_deref()
            .and_then(|component| cast.shared(component))
            .ok_or(CoreError::Lent(*name))
    }

    pub(crate) fn get_mut<U: ?Sized + 'static>(&mut self) -> Result<&mut U, CoreError> {
        let (slot, cast) = view::<U>(&self.views).ok_or_else(|| self.missing(type_name::<U>()))?;
        let Slot { name, component, .. } = &mut self.slots[slot];
        component
            .as_deref_mut()
            .and_then(|component| cast.exclusive(component))
            .ok_or(CoreError::Lent(*name))
    }

    pub(crate) fn lend_each<const N: usize>(
        &mut self,
        keys: [Option<Key>; N],
    ) -> Result<[Option<Loan<'_>>; N], CoreError> {
        let mut views = [None; N];
        for (view, key) in views.iter_mut().zip(keys) {
            let Some(Key { type_id, type_name }) = key else { continue };
            *view = Some(self.views.get(&type_id).ok_or_else(|| self.missing(type_name))?);
        }
        let mut loans = [const { None }; N];
        for (slot, Slot { name, component, .. }) in self.slots.iter_mut().enumerate() {
            let mut askers = loans.iter_mut().zip(views).filter_map(|(loan, view)| {
                view.filter(|(other, _)| *other == slot).map(|(_, cast)| (loan, &**cast))
            });
            let Some((loan, cast)) = askers.next() else { continue };
            if askers.next().is_some() {
                return Err(CoreError::BorrowedTwice(*name));
            }
            let component = component.as_deref_mut().ok_or(CoreError::Lent(*name))?;
            *loan = Some(Loan { component, cast });
        }
        Ok(loans)
    }

    pub(crate) fn run_last(&mut self, system: Name, pass: Pass) -> Result<(), CoreError> {
        let slot = self.position(system).filter(|&slot| self.slots[slot].update.is_some());
        let slot = slot.ok_or_else(|| self.missing(system.as_str()))?;
        self.unschedule(slot);
        self.schedule[pass as usize].push(slot);
        Ok(())
    }

    pub(crate) fn position(&self, name: Name) -> Option<usize> {
        self.positions.get(&name).copied()
    }

    /// Takes the next component to start, by kind and then in the order registered.
    pub(crate) fn pop_waiting(&mut self, up_to: Kind) -> Option<Name> {
        self.waiting[..=up_to as usize].iter_mut().find_map(VecDeque::pop_front)
    }

    pub(crate) fn remove(&mut self, removed: usize) {
        self.positions.remove(&self.slots.remove(removed).name);
        self.unschedule(removed);
        self.views.retain(|_, (slot, _)| *slot != removed);
        let views = self.views.values_mut().map(|(slot, _)| slot);
        let slots =
            views.chain(self.positions.values_mut()).chain(self.schedule.iter_mut().flatten());
        slots.filter(|slot| **slot > removed).for_each(|slot| *slot -= 1);
    }

    fn unschedule(&mut self, slot: usize) {
        self.schedule.iter_mut().for_each(|pass| pass.retain(|&other| other != slot));
    }

    fn add_view<T: 'static, U: ?Sized + 'static>(
        &mut self,
        slot: usize,
        shared: impl Fn(&T) -> &U + 'static,
        exclusive: impl Fn(&mut T) -> &mut U + 'static,
    ) {
        let cast: Box<dyn Cast<U>> = Box::new(Casts { shared, exclusive, from: PhantomData });
        self.views.insert(TypeId::of::<U>(), (slot, Box::new(cast)));
    }

    fn missing(&self, wanted: &'static str) -> CoreError {
        let registered = self.slots.iter().map(|slot| slot.name).collect();
        CoreError::Missing { wanted, registered }
    }
}

impl<C> Default for Container<C> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            positions: HashMap::new(),
            schedule: Default::default(),
            waiting: Default::default(),
            views: BTreeMap::new(),
        }
    }
}

fn view<U: ?Sized + 'static>(
    views: &BTreeMap<TypeId, (usize, Box<dyn Any>)>,
) -> Option<(usize, &dyn Cast<U>)> {
    let (slot, erased) = views.get(&TypeId::of::<U>())?;
    Some((*slot, cast(&**erased)?))
}

pub(crate) fn cast<U: ?Sized + 'static>(erased: &dyn Any) -> Option<&dyn Cast<U>> {
    Some(erased.downcast_ref::<Box<dyn Cast<U>>>()?.as_ref())
}

/// From a component of some type to the `U` under which it is found.
pub(crate) trait Cast<U: ?Sized> {
    fn shared<'a>(&self, component: &'a dyn Any) -> Option<&'a U>;
    fn exclusive<'a>(&self, component: &'a mut dyn Any) -> Option<&'a mut U>;
}

struct Casts<T, S, E> {
    shared: S,
    exclusive: E,
    from: PhantomData<T>,
}

impl<T: 'static, U: ?Sized, S: Fn(&T) -> &U, E: Fn(&mut T) -> &mut U> Cast<U> for Casts<T, S, E> {
    fn shared<'a>(&self, component: &'a dyn Any) -> Option<&'a U> {
        component.downcast_ref().map(&self.shared)
    }

    fn exclusive<'a>(&self, component: &'a mut dyn Any) -> Option<&'a mut U> {
        component.downcast_mut().map(&self.exclusive)
    }
}
