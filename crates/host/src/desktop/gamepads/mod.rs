//! gilrs's gamepads, and their motors.

mod controls;
mod slots;

use gilrs::{
    Filter, Gilrs, GilrsBuilder,
    ev::filter::axis_dpad_to_button,
    ff::{self, BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks},
};
use greenroom_abstractions::Rumble;
use slots::Slots;

use crate::Session;

pub(crate) struct Gamepads {
    gilrs: Gilrs,
    slots: Slots,
    /// Each gamepad's latest rumble. To drop one stops it.
    effects: Vec<(u8, Effect)>,
}

impl Gamepads {
    pub(crate) fn open(session: &mut Session) -> Option<Self> {
        // gilrs's dead zone measures one axis's raw value with the other's filtered one, so it is not round.
        let gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        let gilrs = gilrs.inspect_err(|error| log::info!("there are no gamepads: {error}")).ok()?;
        let mut slots = Slots::default();
        for (id, gamepad) in gilrs.gamepads() {
            slots.connect(id.into(), gamepad.uuid(), &mut |event| session.input(event));
        }
        Some(Self { gilrs, slots, effects: Vec::new() })
    }

    pub(crate) fn poll(&mut self, has_focus: bool, session: &mut Session) {
        self.slots.set_focus(has_focus);
        while let Some(event) =
            self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)
        {
            self.gilrs.update(&event);
            let model = self.gilrs.gamepad(event.id).uuid();
            self.slots.handle(event.id.into(), model, event.event, &mut |it| session.input(it));
        }
    }

    pub(crate) fn rumble(&mut self, has_focus: bool, session: &mut Session) {
        while let Some((number, rumble)) = session.next_rumble() {
            self.effects.retain(|&(other, _)| other != number);
            if has_focus && rumble.seconds > 0.0 {
                // Many gamepads have no motors.
                let effect = self.play(number, rumble).inspect_err(|error| log::debug!("{error}"));
                self.effects.extend(effect.ok().flatten().map(|effect| (number, effect)));
            }
        }
    }

    fn play(&mut self, number: u8, rumble: Rumble) -> Result<Option<Effect>, ff::Error> {
        let mut ids = self.gilrs.gamepads().map(|(id, _)| id);
        let Some(id) = ids.find(|&id| self.slots.number(id.into()) == Some(number)) else {
            return Ok(None);
        };
        let effect = effect(rumble).gamepads(&[id]).finish(&mut self.gilrs)?;
        effect.play().map(|()| Some(effect))
    }
}

/// gilrs's own thread ends it, so it ends even if the game hangs.
fn effect(Rumble { strong, weak, seconds }: Rumble) -> EffectBuilder {
    let [strong, weak] = [strong, weak].map(|strength| (strength * f32::from(u16::MAX)) as u16);
    let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
    let mut effect = EffectBuilder::new();
    effect
        .add_effect(motor(BaseEffectType::Strong { magnitude: strong }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: weak }))
        .repeat(Repeat::For(Ticks::from_ms((seconds * 1000.0) as u32)));
    effect
}
