//! What a game sets up for physics: its components, and a switch in the overlay.

use greenroom_abstractions::Result;
#[cfg(feature = "physics3d")]
use greenroom_media::{Camera, Ray, Rect};
use serde::Serialize;

use crate::{Context, Game, Setup, Utility};

/// A utility is not state, so the switch changes no snapshot, and stays as it is through a rewind.
#[derive(Default, Serialize)]
struct PhysicsOverlay {
    is_shown: bool,
}

impl Utility for PhysicsOverlay {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        let help = "Draws colliders, joints and contacts, or stops.";
        setup.command("physics.show(on)", help, |overlay, _, on: bool| {
            overlay.is_shown = on;
            Ok(())
        });
        setup.panel("Physics", |&Self { is_shown }, _, panel| {
            let label =
                if is_shown { "Hide shapes and contacts" } else { "Show shapes and contacts" };
            panel.button(label, format_args!("physics.show({})", !is_shown));
            panel.value("fixed", "green, or teal if one-way");
            panel.value("dynamic", "pink, or grey while asleep");
            panel.value("kinematic", "blue");
            panel.value("characters", "white");
            panel.value("sensors", "yellow");
            panel.value("joints", "violet");
            panel.value("contacts", "red");
            Ok(())
        });
        Ok(())
    }
}

impl Game {
    /// Registers the components of [physics](crate::physics), and adds its panel to the overlay.
    #[cfg(feature = "physics")]
    pub fn physics(self) -> Self {
        use crate::physics::{Body, Character, Collider, Joint};

        self.component::<Body>()
            .component::<Character>()
            .component::<Collider>()
            .component::<Joint>()
            .utility_once(PhysicsOverlay::default())
    }

    /// Registers the components of [3D physics](crate::physics3d), and adds its panel to the overlay.
    #[cfg(feature = "physics3d")]
    pub fn physics3d(self) -> Self {
        use crate::physics3d::{Body, Character, Collider, Joint, Transform3d};

        self.component::<Transform3d>()
            .component::<Body>()
            .component::<Character>()
            .component::<Collider>()
            .component::<Joint>()
            .utility_once(PhysicsOverlay::default())
    }
}

impl Context {
    /// Whether a developer has asked, in the overlay or with `physics.show(true)`, to see what
    /// `Physics::draw` shows. Only `draw` should depend on it.
    pub fn shows_physics(&self) -> bool {
        self.utility::<PhysicsOverlay>().is_ok_and(|overlay| overlay.is_shown)
    }

    /// The ray from the pointer through a camera that fills the window, to
    /// [`pick`](crate::physics3d::Physics::pick) with. For a smaller view, there is [`Camera::ray`].
    #[cfg(feature = "physics3d")]
    pub fn pointer_ray(&self, camera: &Camera) -> Option<Ray> {
        camera.ray(Rect::new(glam::Vec2::ZERO, self.window_size()), self.input().pointer()?)
    }
}
