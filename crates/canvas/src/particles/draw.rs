use glam::{Affine3A, Quat, Vec3};
use greenroom_abstractions::AssetRef;
use greenroom_media::{BlendMode, Emitter, Name, ParticlePicture, SpriteInstance};

use super::{
    Particles, Place,
    births::Source,
    flight::{Flight, Particle},
    path::Path,
};
use crate::{Canvas, DrawError, turn::turn};

impl Canvas<'_> {
    /// Draws an emitter's particles: as sprites, or as billboards in the 3D world if its file says so.
    /// `between` is `ctx.between()`.
    pub fn particles<'r>(
        &mut self,
        emitter: impl Into<AssetRef<'r, Emitter>>,
        particles: &Particles,
        between: f32,
    ) {
        let emitter = emitter.into();
        let label = DrawError::label(&emitter);
        let Some(emitter) = self.find(emitter) else { return };
        let now = particles.seconds - f64::from(particles.dt * (1.0 - between));
        let plays = particles.plays.iter().chain(&particles.stream);
        let mut sources = plays.map(|play| play.source(emitter.settings()));
        self.draw_sources((label, emitter), now, &particles.path, &mut sources);
    }

    /// Draws an emitter that stands still and has always been running, such as a torch, as it is at a
    /// time. It needs no state. Add a different number to each one's time, so that they differ.
    pub fn emitter<'r>(
        &mut self,
        emitter: impl Into<AssetRef<'r, Emitter>>,
        place: impl Into<Place>,
        seconds: impl Into<f64>,
    ) {
        let emitter = emitter.into();
        let label = DrawError::label(&emitter);
        let Some(emitter) = self.find(emitter) else { return };
        let (began, place) = (-f64::from(Emitter::MAX_LIFE), Some(place.into()));
        let source = Source { seed: 0, began, end: f64::INFINITY, place };
        self.draw_sources(
            (label, emitter),
            seconds.into(),
            &Path::default(),
            &mut [source].into_iter(),
        );
    }

    fn draw_sources(
        &mut self,
        (label, emitter): (Name, &Emitter),
        now: f64,
        path: &Path,
        sources: &mut dyn Iterator<Item = Source>,
    ) {
        let (settings, flight, outer) = (emitter.settings(), Flight::new(emitter), self.settings());
        self.set_filter(settings.filter.unwrap_or(self.filter));
        if settings.blend != BlendMode::Normal {
            self.set_blend(settings.blend);
        }
        let mut room = Emitter::MAX_PARTICLES;
        let carrier = (settings.is_local && !path.is_empty()).then(|| path.at(now));
        for source in sources {
            let fixed = carrier.or(source.place);
            if !(now.is_finite() && fixed.unwrap_or_else(|| path.at(source.end)).is_finite()) {
                self.fail(|| DrawError::not_finite(format_args!("the place or time of `{label}`")));
                continue;
            }
            let fits = source.births(settings, now, |born, dice| {
                let place = || fixed.unwrap_or_else(|| path.at(born));
                if let Some(particle) = flight.particle(dice, (now - born) as f32, place)
                    && let Some(Some(picture)) = emitter.pictures().get(particle.frame)
                {
                    self.draw_particle(picture, &particle);
                }
                room.checked_sub(1).inspect(|&left| room = left).is_some()
            });
            if !fits {
                let problem = format!("`{label}` has over {} particles", Emitter::MAX_PARTICLES);
                self.fail(|| DrawError::refused(problem, "play it less often, or emit fewer"));
                break;
            }
        }
        self.restore(outer);
    }

    #[inline]
    fn draw_particle(&mut self, picture: &ParticlePicture, particle: &Particle) {
        let &Particle { position, size, angle, color, .. } = particle;
        if let Some((mesh, material)) = &picture.billboard {
            let turn = Quat::from_rotation_z(-angle);
            let transform =
                Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, position);
            self.tinted_mesh(mesh, material, transform, color);
            return self.list.world.face_camera();
        }
        let axis = size * turn(angle);
        let SpriteInstance { origin, across, down, source, .. } = picture.sprite;
        self.open_run(&picture.image);
        self.list.sprites.push(SpriteInstance {
            origin: position.truncate() + axis.rotate(origin),
            across: axis.rotate(across),
            down: axis.rotate(down),
            source,
            tint: color.premultiplied().to_bytes(),
        });
    }
}
