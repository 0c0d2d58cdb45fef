//! The game side alone, with the test as its host.

use std::sync::Arc;

use greenroom::{media::DrawList, prelude::*};
use greenroom_abstractions::{Inbox, InputEvent, IntoPlayable, Outbox, Request, View};
use greenroom_host::{FolderSource, asset_cache};
use serde::{Deserialize, Serialize};

use crate::{
    dungeon::{self, Purse},
    rig::Rig,
};

struct Step;

struct Props(Arc<Mesh>, Arc<Material>);

impl Utility for Props {}

/// Sends and hears an event in every tick, and draws some of everything.
#[derive(Default, Serialize, Deserialize)]
struct Parade {
    steps: u32,
}

impl System for Parade {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(dungeon::GREEN);
        setup.on(|this, _, _: &Step| {
            this.steps += 1;
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.send(Step);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let (Props(mesh, material), way) = (ctx.utility()?, self.steps as f32);
        canvas.camera(Camera::looking_at(Vec3::splat(5.0), Vec3::ZERO));
        canvas.light(Light::sun(Vec3::NEG_Y, Color::WHITE, 3.0));
        canvas.mesh(mesh, material, Affine3A::from_rotation_y(way));
        canvas.sorted(|layers| {
            for at in (0..100).map(|index| Vec2::from_angle(way + index as f32) * 50.0) {
                layers.at(0, at.y).sprite(dungeon::GREEN, at);
            }
        });
        let is_rich = ctx.model::<Purse>()?.gold > 0;
        canvas.text(format_args!("Rich: {is_rich}"), TextStyle::at(Vec2::ZERO));
        Ok(())
    }
}

#[test]
fn a_steady_frame_allocates_nothing_on_the_game_side() {
    let props = Props(Mesh::cube().into(), Material::new(Color::WHITE).into());
    let game = dungeon::game().utility(props).system(Parade::default());
    let (mut game, rig) = (game.into_playable().unwrap(), Rig::new());
    let mut assets = asset_cache(FolderSource::new(rig.path("assets")));
    let (mut inbox, mut outbox, mut list) =
        (Inbox::default(), Outbox::default(), DrawList::default());
    let view = View { pixels: uvec2(320, 180), scale: 1.0, between: 0.5 };

    let mut allocations_in = |frames: u32| -> u64 {
        let frame = |frame: u32| {
            let edge = [InputEvent::Pressed, InputEvent::Released][frame as usize % 2];
            inbox.input.push(edge(Key::Right.into()));
            let counted = allocation_counter::measure(|| {
                game.tick(&inbox, &mut outbox).unwrap();
                game.draw(view, &mut list).unwrap();
            });
            inbox.clear();
            for request in outbox.requests.drain(..) {
                if let Request::Assets(request) = request {
                    assets.request(request);
                }
            }
            assets.wait_until_idle();
            assets.poll(&mut inbox.assets, &mut Vec::new());
            counted.count_total
        };
        (0..frames).map(frame).sum()
    };
    assert!(allocations_in(120) > 0, "starting does allocate");
    assert_eq!(allocations_in(600), 0);
    assert!(list.sprites.len() > 101 && !list.world.casters.is_empty(), "it all was drawn");
}
