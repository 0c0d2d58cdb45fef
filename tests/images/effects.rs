//! The renderers as pipeline modules, with module files and shaders from the disk.

use std::{fs, path::Path};

use glam::{Affine3A, Vec2, Vec3, uvec2};
use greenroom_abstractions::{Job, PipelineModule, describe};
use greenroom_canvas::Sprite;
use greenroom_media::{Color, Image, Material};
use greenroom_pipeline::{Change, PipelineId, Pipelines, Problems};
use greenroom_render_gl1::{
    Gl1,
    glow::{self, HasContext},
};
use greenroom_render_gl2::{Gl2, wgpu};
use greenroom_tests::Comparison;

use crate::{
    agreement::courtyard,
    reference::{BLUE, GREEN, RED, encode},
    rig::{Device, Rig, draw_wall, pixel, rigs, unlit, uv, wall},
};

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/atrium/assets/effects");

struct Stage {
    pipelines: Pipelines<Rig>,
    rig: Rig,
    folder: tempfile::TempDir,
    has_file: bool,
}

fn stages() -> impl Iterator<Item = Stage> {
    rigs().map(|mut rig| {
        let mut pipelines = Pipelines::new();
        let change = rig.device.modules().into_iter().fold(Change::new(), Change::register);
        pipelines.apply(change, &mut rig).unwrap();
        assert!(pipelines.run(PipelineId::INIT, &mut rig).unwrap().is_ready());
        Stage { pipelines, rig, folder: tempfile::tempdir().unwrap(), has_file: false }
    })
}

/// A module file that runs these jobs in a row.
fn module_file(name: &str, jobs: &[&str], rest: &str) -> String {
    let jobs: Vec<_> =
        jobs.iter().map(|job| format!(r#"{{ "name": "{job}", "type_": "job" }}"#)).collect();
    let group =
        format!(r#"{{ "name": "passes", "link": "concat", "elements": [{}] }}"#, jobs.join(","));
    let pipeline =
        format!(r#"{{ "name": "render", "first_group": "passes", "groups": [{group}] }}"#);
    format!(r#"{{ "pipelineName": "{name}", "allPipelineData": [{pipeline}], {rest} }}"#)
}

fn before(anchor: &str) -> String {
    format!(
        r#""jobOrders": [{{ "pipelineName": "render", "insertElementName": "{anchor}", "insertAction": "before" }}]"#
    )
}

impl Stage {
    fn apply(&mut self, change: Change<Rig>) -> Result<(), Problems> {
        self.pipelines.apply(change, &mut self.rig)
    }

    fn file(&mut self, text: &str) -> Result<(), Problems> {
        let path = self.folder.path().join("module.json");
        fs::write(&path, text).unwrap();
        let change = if self.has_file { Change::new().remove("mine") } else { Change::new() };
        self.apply(change.file(path)).inspect(|()| self.has_file = true)
    }

    fn effect(&mut self, anchor: &str, flags: &str, shader: &str) -> Result<(), Problems> {
        fs::write(self.folder.path().join("mine.glsl"), shader).unwrap();
        let data = format!(
            r#""allJobData": [{{ "name": "mine", "shader": "mine.glsl", "flags": [{flags}] }}]"#
        );
        self.file(&module_file("mine", &["mine"], &format!("{data}, {}", before(anchor))))
    }

    fn capture(&mut self) -> Image {
        self.rig.renderer.capture_next_frame();
        assert!(self.pipelines.run(PipelineId::RENDER, &mut self.rig).unwrap().is_ready());
        self.rig.renderer.take_capture().unwrap()
    }
}

/// Every message in a refusal.
fn messages(problems: &dyn miette::Diagnostic) -> String {
    let mut text = String::new();
    miette::NarratableReportHandler::new().render_report(&mut text, problems).unwrap();
    text
}

#[test]
fn the_modules_draw_what_draw_does() {
    for mut stage in stages() {
        let alone = stage.rig.picture(|canvas| {
            courtyard(canvas);
            canvas.anti_alias(true);
            canvas.mesh(&wall(), &Material::new(RED.with_alpha(0.5)).into(), Affine3A::IDENTITY);
            canvas.sprite(
                &std::sync::Arc::new(Image::solid(GREEN)),
                Sprite::at(Vec2::ONE).scale(9.0),
            );
        });
        Comparison::new(&stage.capture(), &alone, 0).assert_at_most(0, &stage.rig.name("modules"));
    }
}

#[test]
fn clear_color_shows_when_the_list_has_no_background_and_bad_orders_are_refused() {
    for mut stage in stages() {
        let name = stage.rig.renderer.device().renderer;
        let (jobs, early): (&[_], &[_]) = match stage.rig.device {
            Device::Gl1 => {
                (&["clear_color", "clear", "forward", "present"], &["clear", "present", "forward"])
            }
            Device::Gl2(_) => {
                (&["clear_color", "clear", "present"], &["clear", "tonemap", "present"])
            }
        };
        let data = r##""allJobData": [{ "name": "clear_color", "flags": ["#20B2AA"] }]"##;

        let refusal = stage.file(&module_file(name, early, r#""allJobData": []"#)).unwrap_err();
        assert!(messages(&refusal).contains("needs"), "{}", messages(&refusal));
        stage.file(&module_file(name, jobs, data)).unwrap();

        for (background, expected) in [(None, Color::hex(0x20B2AA)), (Some(RED), RED)] {
            stage.rig.list.background = background;
            let picture = stage.capture();
            stage.rig.check("clear_color", &picture, 0, |_| expected);
        }
    }
}

#[test]
fn an_effect_sees_light_before_the_tone_map_and_srgb_after_it() {
    let shader = "vec4 effect(vec2 uv) {
        vec4 opposite = source(vec2(uv.x, 1.0 - uv.y));
        return vec4(opposite.r * flags[0].x, uv.y * flags[1].g, resolution.x / 256.0, 1.0);
    }";
    let glowing = Material::new(Color::BLACK).with_glow(RED, 3.0).into();
    for mut stage in stages() {
        stage
            .rig
            .record(|canvas| canvas.mesh(&wall(), &glowing, Affine3A::from_translation(Vec3::Y)));
        let value = |at: glam::UVec2, red: f32| {
            Vec3::new(if at.y < 32 { 0.0 } else { red }, uv(at).y * 0.8, 0.25)
        };

        stage.effect("tonemap", r##""0.2", "#00CC00""##, shader).unwrap();
        let picture = stage.capture();
        stage.rig.check("on the scene", &picture, 2, |at| encode(value(at, 0.6)));

        stage.effect("present", r##""0.2", "#00CC00""##, shader).unwrap();
        let picture = stage.capture();
        stage.rig.check("on the frame", &picture, 1, |at| {
            let [r, g, b] = value(at, 0.2).into();
            Color::rgb(r, g, b)
        });
    }
}

#[test]
fn a_game_sets_a_jobs_flags_or_skips_it_for_one_frame() {
    let shader = "vec4 effect(vec2 uv) { return flags[0]; }";
    type Case = (fn(&mut greenroom_canvas::Canvas), Color);
    let cases: [Case; 3] = [
        (|canvas| canvas.set_job_flags("mine", &[Color::WHITE.into()]), Color::WHITE),
        (|canvas| canvas.skip_job("mine"), RED),
        (|_| {}, GREEN),
    ];
    for mut stage in stages() {
        stage.effect("present", r##""#00FF00""##, shader).unwrap();
        for (order, expected) in cases {
            stage.rig.record(|canvas| {
                canvas.background(RED);
                order(canvas);
            });
            let picture = stage.capture();
            stage.rig.check("a driven job", &picture, 0, |_| expected);
        }
    }
}

#[test]
fn a_broken_shader_is_named_with_its_line_and_the_last_good_one_stays() {
    let good = "vec4 effect(vec2 uv) { return vec4(0.0, 1.0, 0.0, 1.0); }";
    for mut stage in stages() {
        stage.effect("present", "", good).unwrap();
        for (shader, place) in [
            ("// é\r\n\r\nvec4 effect(vec2 uv) {\r\n  return missing;\r\n}\r\n", "mine.glsl:4: "),
            ("\u{feff}vec4 effect(vec2 uv) {\n  vec4 c = = 1.0;\n  return c;\n}", "mine.glsl:2: "),
            ("vec4 effect(vec2 uv) {\n\n  return source(uv) + uv;\n}", "mine.glsl:3: "),
            ("\n#pragma aside 0\nvec4 effect(vec2 uv) { return source(uv); }", "mine.glsl:2: "),
            ("vec4 affect(vec2 uv) { return source(uv); }", "mine.glsl: "),
            ("", "mine.glsl: "),
            ("\nvec4 effect(vec2 uv) {\n  return source(uv);\n", "mine.glsl:2: "),
        ] {
            let refusal = messages(&stage.effect("present", "", shader).unwrap_err());
            assert!(refusal.contains(place), "{}: {refusal}", stage.rig.name(shader));
        }
        // A new device compiles the plan's effects again by itself.
        stage.rig.renderer = stage.rig.device.open(uvec2(8, 8)).unwrap();
        let picture = stage.capture();
        stage.rig.check("the last good shader", &picture, 0, |_| GREEN);
    }
}

#[test]
fn a_shader_at_the_limits_compiles_and_one_far_past_them_is_refused() {
    type Shape = fn(usize) -> String;
    let shapes: [(usize, Shape); 4] = [
        (30, |n| format!("x = {}x{};", "(".repeat(n), ")".repeat(n))),
        (500, |n| format!("x = x{};", " + x".repeat(n))),
        (500, |n| format!("x = {}x;", "- ".repeat(n))),
        (128, |n| format!("{} x = 0.0;", "if (x < 0.0) x = 1.0; else ".repeat(n))),
    ];
    for mut stage in stages() {
        for (limit, shape) in shapes {
            let shader = |n| {
                format!("vec4 effect(vec2 uv) {{ float x = uv.x;\n{}\nreturn vec4(x); }}", shape(n))
            };
            stage.effect("present", "", &shader(limit)).unwrap();
            let refusal = messages(&stage.effect("present", "", &shader(5000)).unwrap_err());
            assert!(refusal.contains("mine.glsl:2: an effect may have at most"), "{refusal}");
        }
    }
}

#[test]
fn bloom_spreads_only_bright_light_and_the_vignette_darkens_only_the_rim() {
    let lamp = Material::new(Color::BLACK).with_glow(RED, 12.0).into();
    let grey = Color::hex(0x808080);
    for mut stage in stages() {
        stage.rig.renderer.resize(uvec2(256, 256)).unwrap();
        stage.apply(Change::new().file(Path::new(SHIPPED).join("bloom.json"))).unwrap();
        stage.rig.record(|canvas| draw_wall(canvas, unlit(grey)));
        let picture = stage.capture();
        stage.rig.check("nothing bright", &picture, 2, |_| grey);

        // A lamp in the middle, with a dark wall to its right and no background to its left.
        stage.rig.record(|canvas| {
            canvas.mesh(&wall(), &lamp, Affine3A::from_scale(Vec3::splat(0.06)));
            canvas.mesh(
                &wall(),
                &unlit(Color::BLACK).into(),
                Affine3A::from_translation(Vec3::X - Vec3::Z),
            );
        });
        let picture = stage.capture();
        let red = |x| pixel(&picture, [x, 128]).premultiplied().r;
        let name = stage.rig.name("bloom");
        assert!(red(144) > red(160) && red(160) > 0.1 && red(250) == 0.0, "{name}");
        assert!((red(160) - red(95)).abs() < 0.1 && pixel(&picture, [5, 128]).a == 0.0, "{name}");

        stage.apply(Change::new().file(Path::new(SHIPPED).join("vignette.json"))).unwrap();
        stage.rig.record(|canvas| canvas.background(Color::WHITE));
        let picture = stage.capture();
        assert_eq!(pixel(&picture, [128, 128]), Color::WHITE);
        assert!((pixel(&picture, [0, 0]).g - 0.55).abs() < 0.01);
    }
}

#[test]
fn a_job_in_rust_is_lent_its_own_renderer_and_no_other() {
    let gl1 = || {
        Job::render_pass("paint", |gl1: &mut Gl1, _| {
            let gl = gl1.gl()?;
            #[expect(unsafe_code, reason = "every GL call is unsafe")]
            // SAFETY: `gl` made the context current.
            unsafe {
                gl.clear_color(0.0, 0.0, 1.0, 1.0);
                gl.clear(glow::COLOR_BUFFER_BIT);
            }
            Ok(())
        })
    };
    let gl2 = || {
        Job::render_pass("paint", |gl2: &mut Gl2, _| {
            let (device, queue) = gl2.wgpu();
            let ops = wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLUE),
                ..Default::default()
            };
            let target = wgpu::RenderPassColorAttachment {
                view: gl2.picture(),
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..Default::default()
            });
            queue.submit([encoder.finish()]);
            Ok(())
        })
    };
    let module = |job: Job<Rig, ()>| {
        PipelineModule::builder(
            "paint.json",
            module_file("paint", &["paint"], &before("present")),
            (),
        )
        .job(job)
        .build()
    };
    for mut stage in stages() {
        let (own, other) =
            if stage.rig.device == Device::Gl1 { (gl1(), gl2()) } else { (gl2(), gl1()) };
        stage.apply(Change::new().register(module(own))).unwrap();
        let picture = stage.capture();
        stage.rig.check("a job in Rust", &picture, 0, |_| BLUE);

        stage.apply(Change::new().replace(module(other))).unwrap();
        let error = stage.pipelines.run(PipelineId::RENDER, &mut stage.rig).unwrap_err();
        assert!(describe(&error).contains("the job is for"), "{}", describe(&error));
    }
}
