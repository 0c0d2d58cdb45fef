use greenroom_abstractions::{InputEvent, IntoPlayable, Panic, Playable, Result, SharedError};

use super::Game;
use crate::{Context, GameError, engine::Runtime};

impl IntoPlayable for Game {
    fn into_playable(self) -> Result<Box<dyn Playable>> {
        Panic::record_places();
        Panic::catch(|| build(install_plugins(self)))
    }
}

fn install_plugins(mut game: Game) -> Game {
    loop {
        match game.plugins.pop() {
            Ok(Some((_, install))) => game = install(game),
            Ok(None) => return game,
            Err(error) => {
                game.problems.push(error.into());
                return game;
            }
        }
    }
}

fn build(game: Game) -> Result<Box<dyn Playable>> {
    let Game { mut settings, config, input, steps, registry, order, first, mut problems, .. } =
        game;
    if !(1..=1000).contains(&config.tick_rate) {
        problems.push(GameError::TickRate(config.tick_rate).into());
    }
    (settings.tick_rate, settings.actions) = (config.tick_rate, input.action_names());

    let mut context = Context::new(config, input);
    context.catalog.registry = registry;
    context.input.devices.window = settings.size.as_vec2();
    context.input.devices.hardware.apply(InputEvent::WindowOptions(settings.window));
    problems.extend(steps.into_iter().filter_map(|step| step(&mut context).err()));
    problems.extend(order.unknown_names().map(Into::into));
    let systems = order.sorted().map_err(|cycle| problems.push(cycle)).unwrap_or_default();
    match first {
        Some(first) => _ = context.stage.request(first.inner)?,
        None => problems.push(GameError::NoFirstScene.into()),
    }
    if !problems.is_empty() {
        let problems = problems.into_iter().map(SharedError::new).collect();
        return Err(GameError::Definition(problems).into());
    }
    systems.into_iter().try_for_each(|(name, pass)| context.architecture.run_last(name, pass))?;
    Ok(Box::new(Runtime::new(context, settings)))
}
