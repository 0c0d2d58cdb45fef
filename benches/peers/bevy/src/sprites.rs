use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use scenes::{
    SIZE, Scene,
    sprites::{self, Drifter, SIDE},
};

use crate::{Frame, PLAIN, Run};

#[derive(Component)]
struct Drifts(Drifter);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, drift);
}

fn spawn(run: Res<Run>, mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    let Scene::Sprites(count) = run.task.scene else { return };
    let image = images.add(Image::new(
        Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        TextureDimension::D2,
        sprites::texture(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    ));
    commands.spawn((Camera2d, PLAIN));
    let sprite = move |drifter| (Sprite::from_image(image.clone()), Drifts(drifter));
    commands.spawn_batch(sprites::swarm(count).into_iter().map(sprite));
}

fn drift(frame: Res<Frame>, mut swarm: Query<(&Drifts, &mut Transform)>) {
    // Bevy places a sprite by its middle, from the window's middle, with y up.
    let middle = (UVec2::from(SIZE) - SIDE).as_vec2() / 2.0;
    for (drifts, mut transform) in &mut swarm {
        let at = Vec2::from(drifts.0.at(frame.0)) - middle;
        transform.translation = vec3(at.x, -at.y, 0.0);
    }
}
