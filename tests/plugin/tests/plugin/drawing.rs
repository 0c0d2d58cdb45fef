//! The state that drawing keeps, and the effects that a game drives.

use greenroom::prelude::*;
use greenroom_host::Session;
use serde::{Deserialize, Serialize};

use crate::rig::{Drive, Rig, assert_says};

const SPARKS: Handle<Emitter> = Handle::new("sparks.particles");
const WIPE: Handle<Shader> = Handle::new("wipe.glsl");
const CLOCK: Handle<Shader> = Handle::new("clock.glsl");

fn rig() -> Rig {
    let rig = Rig::new();
    rig.write("assets/sparks.particles", r#"{ "rate": 30, "life": 0.3, "speed": 9 }"#);
    let shader = |name, color| {
        format!("uniform float {name}; vec4 effect(vec2 uv) {{ return vec4({color}, 1.0); }}")
    };
    rig.write("assets/wipe.glsl", shader("progress", "source(uv).r, progress, 0.0"));
    rig.write("assets/clock.glsl", shader("time", "source(uv).rg, time"));
    rig
}

#[derive(Serialize, Deserialize)]
struct Sparkler {
    sparks: Particles,
    marks: Pixmap,
    trail: Trail,
    camera: Camera2d,
}

fn sparkler() -> Game {
    Game::new("Sparkler").start(Sparkler {
        sparks: Particles::default(),
        marks: Pixmap::new([8, 8], Color::BLACK).expect("the size is valid"),
        trail: Trail::new(0.05),
        camera: Camera2d::new(Screen::pixel_art(8, 8)).with_viewport(Viewport::split(0, 1)),
    })
}

impl Scene for Sparkler {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(SPARKS);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let at = ivec2(ctx.random().int(0..8), ctx.random().int(0..8));
        if ctx.input().pressed("confirm") {
            self.sparks.play(at.as_vec2());
        }
        if !ctx.input().pressed("left") {
            self.sparks.emit(at.as_vec2());
        }
        self.sparks.advance(ctx.asset(SPARKS)?, ctx.dt());
        self.marks.set(at, Color::hex(0x400000));
        self.trail.follow(at.as_vec2(), ctx.dt());
        self.camera.look_at(vec2(4.0, 4.0));
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.set_camera(&self.camera, ctx.between());
        canvas.pixmap(&self.marks, Vec2::ZERO);
        canvas.trail(&self.trail, Stroke::new(Color::hex(0x004000), 2.0), ctx.between());
        canvas.particles(SPARKS, &self.sparks, ctx.between());
        Ok(())
    }
}

fn picture(session: &mut Session) -> Vec<[u8; 4]> {
    session.screenshot().expect("there is a frame").pixels().to_vec()
}

#[test]
fn particles_pixmaps_and_trails_survive_the_five_changes() {
    let Some(end) = rig().assert_survives_five_changes(sparkler) else { return };
    assert!(end["scenes"]["sparkler#1"]["sparks"]["plays"][0].is_object(), "{end}");
}

#[test]
fn the_picture_comes_back_with_a_rewind_or_a_load_and_follows_the_emitters_file() {
    let rig = rig();
    let Some(mut session) = rig.play(sparkler) else { return };
    let mut after = |commands: &[&str]| {
        session.run(commands);
        picture(&mut session)
    };
    let expected = after(&["wait(20)", "save(then)", "wait(3)"]);
    assert!(expected.contains(&[255; 4]), "a particle shows");
    assert_ne!(after(&["wait(9)"]), expected);
    assert_eq!(after(&["rewind(12)", "wait(3)"]), expected);
    assert_eq!(after(&["load(then)", "wait(3)"]), expected);

    rig.write("assets/sparks.particles", r##"{ "rate": 60, "color": "#0000FF" }"##);
    assert!(after(&["assets.reload(sparks.particles)", "wait(1)"]).contains(&[0, 0, 255, 255]));
}

/// It is red or black, with as much blue as the time.
#[derive(Serialize, Deserialize)]
struct Room(bool);

fn rooms() -> Game {
    Game::new("Rooms").transition(WIPE).start(Room(true))
}

impl Scene for Room {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CLOCK);
        setup.command("leave(shader)", "", |_, ctx, shader: String| {
            let shader = Handle::named(Name::intern(&shader));
            ctx.switch(Switch::goto(Room(false)).transition(shader, 1.0))
        });
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::rgb(self.0.into(), 0.0, 0.0));
        canvas.effect(CLOCK);
        Ok(())
    }
}

#[test]
fn a_shader_is_given_the_games_time() {
    let rig = rig();
    let Some(mut session) = rig.play(rooms) else { return };
    session.run(&["wait(30)"]);
    let tick = session.state("/engine/clock/tick").as_u64().unwrap() as u32;
    assert!(u32::from(picture(&mut session)[0][2]).abs_diff(tick * 255 / 60) <= 5);
}

#[test]
fn a_transition_goes_there_and_back_through_a_reload() {
    let rig = rig();
    let Some(mut session) = rig.play(rooms) else { return };
    assert_says(session.refusal("leave(clock.glsl)"), &["transition", "clock.glsl"]);
    session.run(&["leave(wipe.glsl)"]);
    let mut seen = Vec::new();
    for tick in 0..70 {
        if tick % 20 == 10 {
            session.replace(rooms).unwrap();
        }
        session.step().unwrap();
        seen.push(picture(&mut session)[0]);
    }
    let (old, new) = seen.split_at(seen.partition_point(|it| it[0] == 255));
    let progress = |all: &[[u8; 4]]| Vec::from_iter(all.iter().map(|it| i32::from(it[1])));
    // A tick is 8.5 of 255. The way out steps back once, while a reload asks for the assets again.
    let is_smooth = progress(&seen).array_windows().all(|[a, b]| (a - b).abs() <= 9);
    assert!(is_smooth && (30..=34).contains(&old.len()), "{seen:?}");
    assert_eq!([0, 15, 30].map(|tick| progress(new)[tick]), [255, 127, 0]);
}
