//! A lasting sound has a voice only while it is heard. The game's state says how far it has come, so
//! one that is paused, too far away or past its cap costs nothing, and is right when it comes back.

use greenroom_abstractions::{AssetLookup, LastingSound, Mix};

use crate::{
    group::Groups,
    placement::Placement,
    units::TICK,
    voice::{Mode, Voice},
};

/// In seconds. The device is behind the game, so a sound that ends this near to its end plays out.
const LATENCY: f64 = 0.1;

/// Follows the game's lasting sounds.
#[derive(Default)]
pub(crate) struct Lasting {
    /// Each with its state in the last frame.
    voices: Vec<(LastingSound, Voice)>,
    /// The greatest serial number so far.
    newest: u64,
    /// What is to be heard in this frame, the nearest first.
    audible: Vec<(LastingSound, Placement)>,
}

impl Lasting {
    pub(crate) fn follow(
        &mut self,
        mix: &Mix,
        groups: &mut Groups,
        assets: &dyn AssetLookup,
        has_jumped: bool,
    ) {
        self.choose(mix);
        self.end_unheard(mix, assets, has_jumped);
        for &(sound, placement) in &self.audible {
            let playing = self.voices.iter_mut().find(|(it, _)| it.serial == sound.serial);
            if let Some((state, voice)) = playing {
                *state = sound;
                voice.glide_to(sound.cue, TICK);
                voice.place(placement);
                continue;
            }
            // A slow frame has several ticks, which must not cost a new sound its attack.
            let is_new = sound.serial > self.newest && !has_jumped;
            let seconds = if is_new { 0.0 } else { sound.seconds };
            let mode = if sound.length.is_some() { Mode::Once } else { Mode::Loop };
            let voice = Voice::start(groups, assets, (sound.cue, placement), mode, seconds);
            self.voices.extend(voice.map(|voice| (sound, voice)));
        }
        let before = if has_jumped { 0 } else { self.newest };
        self.newest = mix.sounds.iter().map(|sound| sound.serial).fold(before, u64::max);
    }

    fn choose(&mut self, mix: &Mix) {
        let running = mix.sounds.iter().filter(|sound| sound.rate > 0.0);
        let placed = running.map(|sound| (*sound, Placement::of(&sound.cue, mix.listeners)));
        let audible = &mut self.audible;
        audible.clear();
        audible.extend(placed.filter(|(_, placement)| placement.gain > 0.0));
        audible.sort_unstable_by(|a, b| {
            b.1.gain.total_cmp(&a.1.gain).then(a.0.serial.cmp(&b.0.serial))
        });

        let mut kept = 0;
        for index in 0..audible.len() {
            let cue = audible[index].0.cue;
            let copies = audible[..kept].iter().filter(|(it, _)| it.cue.sound == cue.sound);
            if cue.max_copies.is_none_or(|most| copies.count() < most as usize) {
                audible.swap(kept, index);
                kept += 1;
            }
        }
        audible.truncate(kept);
    }

    fn end_unheard(&mut self, mix: &Mix, assets: &dyn AssetLookup, has_jumped: bool) {
        let is_unheard = |(state, voice): &mut (LastingSound, Voice)| {
            let wanted = self.audible.iter().find(|(it, _)| it.serial == state.serial);
            has_jumped || wanted.is_none_or(|(it, _)| !voice.continues_as(&it.cue, assets))
        };
        for (state, voice) in self.voices.extract_if(.., is_unheard) {
            let left = state.length.map(|length| (length - state.seconds) / f64::from(state.rate));
            if has_jumped || mix.sounds.iter().any(|it| it.serial == state.serial) {
                voice.cut();
            } else if left.is_some_and(|left| left < LATENCY) {
                voice.detach();
            }
        }
    }
}
