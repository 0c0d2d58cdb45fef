//! One plugin with both sides: a model, a system, a command and a panel in the game, and a loader and a
//! job on the host, to which the game shares data.

use greenroom::{Asset, Message, Plugin, Transfer, prelude::*};
use greenroom_host::{
    Frame, Host, HostPlugin, Job, LoadContext, LoadError, Loader, PipelineModule,
};
use serde::{Deserialize, Serialize};

use crate::rig::{Drive, Rig, assert_says, message};

const FORECAST: Handle<Forecast> = Handle::new("today.forecast");

const JOBS: &str = r#"{
    "pipelineName": "weather",
    "allPipelineData": [{ "name": "render", "first_group": "sky", "groups": [
        { "name": "sky", "link": "concat", "elements": [{ "name": "paint_sky", "type_": "job" }] }
    ] }],
    "jobOrders": [
        { "pipelineName": "render", "insertElementName": "draw_game", "insertAction": "after" }
    ]
}"#;

struct Weather;

impl Plugin for Weather {
    fn host_side(&self) -> Option<&'static str> {
        Some(Self::NAME)
    }

    fn install(self, game: Game) -> Game {
        game.model(Rain(0)).system(Clouds)
    }
}

impl HostPlugin for Weather {
    const NAME: &str = "weather";

    fn install(self, host: Host) -> Host {
        let paint = |frame: &mut Frame, (): &mut ()| {
            let sky = frame.shared::<Sky>();
            frame.draw_list().background = sky.map(|sky| Color::hex(sky.blue.into()));
            Ok(())
        };
        let jobs =
            PipelineModule::builder("weather.json", JOBS, ()).job(Job::new("paint_sky", paint));
        host.loader(ForecastLoader).module(jobs.build())
    }
}

/// How much it rains in a tick.
#[derive(Serialize, Deserialize)]
struct Forecast(u8);

impl Asset for Forecast {
    const KIND: &'static str = "forecast";
    const TRANSFER: Transfer<Self> = Transfer::SERDE;

    fn bytes(&self) -> usize {
        1
    }
}

struct ForecastLoader;

impl Loader for ForecastLoader {
    type Asset = Forecast;

    fn extensions(&self) -> &[&str] {
        &["forecast"]
    }

    fn load(&self, bytes: &[u8], _: &mut dyn LoadContext) -> Result<Forecast, LoadError> {
        Ok(Forecast(bytes.len() as u8))
    }
}

#[derive(Serialize, Deserialize)]
struct Sky {
    blue: u8,
}

impl Message for Sky {
    fn schema() -> Schema {
        Schema::new("weather.sky", 1)
    }
}

#[derive(Serialize, Deserialize)]
struct Rain(u8);

impl Model for Rain {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.share(|rain, _| Ok(Sky { blue: rain.0 }));
        setup.command("dry", "Ends the rain.", |rain, _, (): ()| Ok(std::mem::take(&mut rain.0)));
        setup.panel("Weather", |rain, _, panel| {
            panel.meter("rain", rain.0.into(), 255.0);
            Ok(())
        });
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Clouds;

impl System for Clouds {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(FORECAST);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let drops = ctx.asset(FORECAST)?.0;
        let rain = ctx.model_mut::<Rain>()?;
        rain.0 = rain.0.wrapping_add(drops);
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Field;
impl Scene for Field {}

fn dry_game() -> Game {
    Game::new("Field").start(Field)
}

fn game() -> Game {
    dry_game().plugin(Weather)
}

fn rig() -> Rig {
    let rig = Rig::with_host(|host| host.plugin(Weather));
    rig.write("assets/today.forecast", "..");
    rig
}

#[test]
fn its_job_draws_what_the_game_shares_through_every_change() {
    let rig = rig();
    let mut flags = rig.flags();
    flags.size = Some(uvec2(640, 360));
    let Some(mut session) = rig.start(game, flags).map(Result::unwrap) else { return };
    let mut blue_after = |commands: &[&str]| {
        session.run(commands);
        session.replace(game).unwrap();
        session.screenshot().unwrap().pixels()[0][2]
    };
    assert_eq!(blue_after(&["dry", "wait(5)"]), 10);
    assert_eq!(blue_after(&["save(wet)", "wait(5)", "rewind(2)"]), 16);
    rig.write("assets/today.forecast", "...");
    assert_eq!(blue_after(&["assets.reload(today.forecast)", "load(wet)", "wait(1)"]), 13);
    assert_says(session.run(&["overlay.open(Weather)", "overlay.read"]).to_string(), &["rain"]);
}

#[test]
fn new_code_whose_shared_type_does_not_fit_the_job_is_refused() {
    #[derive(Serialize, Deserialize)]
    struct Grey {
        grey: u8,
    }
    impl Message for Grey {
        fn schema() -> Schema {
            Sky::schema()
        }
    }
    #[derive(Serialize, Deserialize)]
    struct Fog;
    impl Scene for Fog {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.share(|_, _| Ok(Grey { grey: 1 }));
            Ok(())
        }
    }
    #[derive(Serialize, Deserialize)]
    struct Haze;
    impl System for Haze {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.share(|_, _| Ok(Grey { grey: 1 }));
            Ok(())
        }
    }
    let (rig, cause) = (rig(), ["shared `weather.sky`", "`grey`"]);
    let Some(mut session) = rig.play(|| game().scene(Fog)) else { return };
    assert_says(message(session.replace(|| game().system(Haze))), &cause);

    // A scene that was not on the stack is found out later, and the game plays on.
    session.replace(|| game().scene(Fog)).unwrap();
    assert_says(session.run(&["scene.push(fog)", "wait(1)", "troubles"]).to_string(), &cause);
    assert_eq!(session.run(&["scene.pop", "wait(1)", "troubles"]), serde_json::json!([]));
}

#[test]
fn it_survives_the_five_changes() {
    let Some(end) = rig().assert_survives_five_changes(game) else { return };
    assert_eq!(end["models"]["rain"], 96);
}

#[test]
fn its_game_side_is_refused_without_its_host_side() {
    let (rig, cause) = (Rig::new(), ["`weather` has no host side"]);
    let Some(mut session) = rig.play(dry_game) else { return };
    assert_says(message(session.replace(game)), &cause);
    assert_says(message(rig.start(game, rig.flags()).unwrap()), &cause);
}
