//! The jobs that every renderer has. Their names, flags and needs are the same on each, so one
//! module file suits them all.

use std::sync::Arc;

use glam::Vec4;
use greenroom_abstractions::{
    Effect, Flag, FlagError, Flags, Job, ModuleBuilder, PipelineModule, RenderError, RenderFrame,
    Renderer, Result, ShaderJobs,
};
use greenroom_media::{Clear, Color, DrawList, Name};

use crate::effects;

/// The need that the 3D passes meet and `tonemap` uses up.
pub const LIT_SCENE: &str = "a lit scene";
const FRAME: &str = <dyn Renderer>::FRAME;
const TONE_MAPPED: &str = "a tone-mapped scene";

/// The state of a renderer's main module: what its jobs leave for later ones in the frame.
#[derive(Debug, Default)]
pub struct FrameState {
    background: Option<Color>,
    shader_jobs: Vec<Name>,
}

/// Starts a renderer's main module, with `prepare`, `clear_color`, `clear`, `shadows`, `sprites`,
/// `present` and the running of shader jobs.
pub fn main_module<F: RenderFrame>(path: &str, text: &str) -> ModuleBuilder<F, FrameState> {
    PipelineModule::builder(path, text, FrameState::default())
        .job(pass("prepare", |renderer, _| renderer.prepare()))
        .job(clear_color())
        .job(clear().provides(FRAME))
        .job(pass("shadows", |renderer, list| renderer.shadows(&list.world)).needs(FRAME))
        .job(pass("sprites", |renderer, list| renderer.sprites(list)).needs(FRAME))
        .job(Job::new("present", present).consumes(FRAME).essential())
        .shader_jobs(shader_jobs().needs(FRAME))
}

/// The job `tonemap`.
pub fn tone_map<F: RenderFrame, S: 'static>() -> Job<F, S> {
    let job = pass("tonemap", |renderer, list| renderer.tone_map(&list.world));
    job.needs(FRAME).consumes(LIT_SCENE).provides(TONE_MAPPED)
}

/// The job `antialias`.
pub fn anti_alias<F: RenderFrame, S: 'static>() -> Job<F, S> {
    let job = pass("antialias", |renderer, list| renderer.anti_alias(&list.world));
    job.needs(FRAME).needs(TONE_MAPPED)
}

fn pass<F: RenderFrame, S: 'static>(
    name: &str,
    run: fn(&mut dyn Renderer, &DrawList) -> Result<(), RenderError>,
) -> Job<F, S> {
    Job::new(name, move |frame: &mut F, _| {
        let (renderer, list) = frame.render_parts();
        Ok(run(renderer, list)?)
    })
}

fn present<F: RenderFrame>(frame: &mut F, state: &mut FrameState) -> Result {
    let (renderer, list) = frame.render_parts();
    renderer.present()?;
    let mut refusals = renderer.take_refusals();
    if let Some(stray) = list.effect_orders.iter().find(|it| !state.shader_jobs.contains(&it.job)) {
        refusals.push(RenderError::NoShaderJob(stray.job).into());
    }
    state.shader_jobs.clear();
    Ok(frame.presented(refusals)?)
}

fn clear_color<F: RenderFrame>() -> Job<F, FrameState> {
    const EXPECTED: &str = "a colour such as #20B2AA";
    let parse = |flags: &Flags| flags.only(EXPECTED)?.parse(EXPECTED);
    Job::with_input("clear_color", parse, |_, state: &mut FrameState, input| {
        state.background = Some(*input.flags);
        Ok(())
    })
}

fn clear<F: RenderFrame>() -> Job<F, FrameState> {
    #[derive(Clone, Copy, PartialEq)]
    enum Buffer {
        Color,
        Depth,
        Stencil,
    }
    let choices = [
        ("COLOR_BUFFER", Buffer::Color),
        ("DEPTH_BUFFER", Buffer::Depth),
        ("STENCIL_BUFFER", Buffer::Stencil),
    ];
    let parse = move |flags: &Flags| flags.each(|flag| flag.one_of(&choices));
    Job::with_input("clear", parse, |frame: &mut F, state: &mut FrameState, input| {
        let (renderer, list) = frame.render_parts();
        let wanted = |buffer| input.flags.is_empty() || input.flags.contains(&buffer);
        let color = list.background.or(state.background.take()).unwrap_or(Color::BLACK);
        renderer.clear(Clear {
            color: wanted(Buffer::Color).then_some(color),
            depth: wanted(Buffer::Depth),
            stencil: wanted(Buffer::Stencil),
        })?;
        Ok(renderer.targets(list)?)
    })
}

fn shader_jobs<F: RenderFrame>() -> ShaderJobs<F, FrameState> {
    ShaderJobs::new(
        |flags| flags.at_most(Effect::MAX_FLAGS)?.each(effect_flag),
        |frame: &mut F, _, shader, flags| {
            let effect = Arc::new(effects::parse(shader.path, shader.text)?);
            frame.render_parts().0.compile(&effect)?;
            Ok((Name::intern(shader.job), effect, flags))
        },
        |frame: &mut F, state: &mut FrameState, (job, effect, flags)| {
            let (renderer, list) = frame.render_parts();
            state.shader_jobs.push(*job);
            let order = list.effect_orders.iter().rfind(|order| order.job == *job);
            let flags = order.map_or(Some(&flags[..]), |order| Some(order.flags.as_ref()?));
            Ok(flags.map_or(Ok(()), |flags| renderer.effect(effect, flags))?)
        },
    )
}

/// A browser has a parser of its own, and Rust's would add 13 KB to a download.
fn number(text: &str) -> Option<f32> {
    cfg_select! {
        target_family = "wasm" => {
            // JavaScript also takes an empty text, and other bases.
            let is_decimal = |byte: u8| byte.is_ascii_digit() || b"+-.eE".contains(&byte);
            (!text.is_empty() && text.bytes().all(is_decimal))
                .then(|| wasm_bindgen::JsValue::from_str(text).unchecked_into_f64() as f32)
        }
        _ => text.parse().ok(),
    }
}

fn effect_flag(flag: Flag<'_>) -> Result<Vec4, FlagError> {
    let number = number(flag.text.trim()).filter(|it| it.is_finite()).map(Vec4::splat);
    let color = flag.text.parse().ok().map(|Color { r, g, b, a }| Vec4::new(r, g, b, a));
    number.or(color).ok_or_else(|| flag.refuse("a number, or a colour such as #20B2AA"))
}
