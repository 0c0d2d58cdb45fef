//! What a game sets up for physics: its components, and a switch in the overlay.

use greenroom_abstractions::Result;
use greenroom_physics::physics2d::{Body, Character, Collider, Joint};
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
    pub fn physics(self) -> Self {
        self.component::<Body>()
            .component::<Character>()
            .component::<Collider>()
            .component::<Joint>()
            .utility(PhysicsOverlay::default())
    }
}

impl Context {
    /// Whether a developer has asked, in the overlay or with `physics.show(true)`, to see what
    /// [`Physics::draw`](crate::physics::Physics::draw) shows. Only `draw` should depend on it.
    pub fn shows_physics(&self) -> bool {
        self.utility::<PhysicsOverlay>().is_ok_and(|overlay| overlay.is_shown)
    }
}
