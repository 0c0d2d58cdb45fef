//! Shares data with a job on the host, which tints all that the game has drawn.

use greenroom::{Message, prelude::*};
use greenroom_host::{Frame, Host, Job, PipelineModule};
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");

const JOBS: &str = r#"{
    "pipelineName": "alarm",
    "allPipelineData": [{ "name": "render", "first_group": "alarm", "groups": [
        { "name": "alarm", "link": "concat", "elements": [{ "name": "redden", "type_": "job" }] }
    ] }],
    "jobOrders": [
        { "pipelineName": "render", "insertElementName": "draw_game", "insertAction": "after" }
    ]
}"#;

pub(crate) fn host() -> Host {
    let jobs = PipelineModule::builder("alarm.json", JOBS, ()).job(Job::new("redden", redden));
    Host::new(|| Game::new("Shared data").start(Cellar { is_alarmed: false })).module(jobs.build())
}

/// All that the job knows of the game.
#[derive(Serialize, Deserialize)]
struct Danger(f32);

impl Message for Danger {
    fn schema() -> Schema {
        Schema::new("danger", 1)
    }
}

fn redden(frame: &mut Frame, _: &mut ()) -> Result {
    // There is none until the scene has entered.
    let Some(Danger(danger)) = frame.shared() else { return Ok(()) };
    for run in &mut frame.draw_list().runs {
        run.tint.g *= 1.0 - danger;
        run.tint.b *= 1.0 - danger;
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
struct Cellar {
    is_alarmed: bool,
}

impl Scene for Cellar {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        setup.share(|cellar, _| Ok(Danger(if cellar.is_alarmed { 0.6 } else { 0.0 })));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.is_alarmed ^= ctx.input().pressed("confirm");
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.scoped(|canvas| {
            canvas.set_screen(Screen::pixel_art(240, 135));
            canvas.tile_map(CELLAR, Vec2::ZERO);
        });
        canvas.text("Enter sounds the alarm.", vec2(48.0, 56.0));
        Ok(())
    }
}
