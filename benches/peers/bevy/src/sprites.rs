use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use scenes::{
    SIZE, Scene,
    sprites::{self, ATLAS_SIDE, Drifter, SIDE},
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
        Extent3d { width: ATLAS_SIDE, height: ATLAS_SIDE, depth_or_array_layers: 1 },
        TextureDimension::D2,
        sprites::atlas(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    ));
    commands.spawn((Camera2d, PLAIN));
    let sprite = move |drifter: Drifter| {
        let (corner, [r, g, b, _]) =
            (UVec2::from(sprites::corner(drifter.frame.into())), drifter.tint);
        let rect = Some(Rect::from_corners(corner.as_vec2(), (corner + SIDE).as_vec2()));
        let sprite =
            Sprite { image: image.clone(), rect, color: Color::srgb_u8(r, g, b), ..default() };
        (sprite, Drifts(drifter))
    };
    commands.spawn_batch(sprites::swarm(count).into_iter().map(sprite));
}

fn drift(frame: Res<Frame>, mut swarm: Query<(&Drifts, &mut Transform)>) {
    // Bevy places a sprite from the window's middle, with y up.
    let middle = UVec2::from(SIZE).as_vec2() / 2.0;
    for (drifts, mut transform) in &mut swarm {
        let at = Vec2::from(drifts.0.at(frame.0)) - middle;
        transform.translation = vec3(at.x, -at.y, 0.0);
        transform.rotation = Quat::from_rotation_z(-drifts.0.angle(frame.0));
    }
}
