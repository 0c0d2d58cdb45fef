//! The commands that only look.

use greenroom_abstractions::{RenderFrame, Result, SceneState};
use greenroom_assets::AssetInfo;
use miette::IntoDiagnostic;
use serde_json::{Map, Value, json};

use super::{CommandError, signatures};
use crate::Session;

pub(super) fn help(session: &mut Session) -> Result<Value> {
    Ok(signatures(&session.frame).into_iter().map(|it| (it.to_string(), it.help)).collect())
}

pub(super) fn current_scene(session: &Session) -> Value {
    let mut scenes = session.frame.game.scenes();
    // From the palette, this can be asked while the next scene is being prepared.
    scenes.retain(|scene| scene.state == SceneState::Ready);
    let stack: Vec<_> = scenes.iter().map(|scene| scene.owner.name).collect();
    scenes.last().map_or(
        Value::Null,
        |top| json!({ "id": top.owner.name, "state": top.state, "stack": stack }),
    )
}

pub(super) fn assets(session: &mut Session) -> Result<Value> {
    serde_json::to_value(session.frame.assets.cache.snapshot()).into_diagnostic()
}

pub(super) fn find_asset(session: &Session, name: &str) -> Result<AssetInfo, CommandError> {
    let snapshot = session.frame.assets.cache.snapshot();
    let known = snapshot.assets.iter().map(|asset| asset.name.as_str());
    snapshot.asset(name).cloned().ok_or_else(|| CommandError::unknown("loaded asset", name, known))
}

pub(super) fn owners(session: &Session, name: &str) -> Result<Value> {
    let asset = find_asset(session, name)?;
    let owners: Vec<_> = asset.owners.iter().map(ToString::to_string).collect();
    Ok(json!({ "name": asset.name, "owners": owners, "chain": asset.chain }))
}

pub(super) fn events(session: &mut Session) -> Result<Value> {
    serde_json::to_value(Vec::from_iter(session.frame.reports.events.history())).into_diagnostic()
}

pub(super) fn pipelines(session: &mut Session) -> Result<Value> {
    serde_json::to_value(session.pipelines.show()).into_diagnostic()
}

pub(super) fn renderer(session: &mut Session) -> Result<Value> {
    let renderer = session.frame.render_parts().0;
    Ok(json!({ "device": renderer.device(), "size": renderer.size(), "stats": renderer.stats() }))
}

/// A section `models/score` becomes `{"models": {"score": ...}}`.
pub(super) fn state(session: &mut Session) -> Result<Value> {
    let (snapshot, mut dump) = (session.frame.game.snapshot()?, Value::Object(Map::new()));
    for key in snapshot.keys() {
        let place = key.splitn(2, '/').fold(&mut dump, |parent, part| &mut parent[part]);
        *place = serde_json::to_value(snapshot.value(key)?).into_diagnostic()?;
    }
    Ok(dump)
}

pub(super) fn labels(session: &mut Session) -> Result<Value> {
    session.refresh_overlay();
    let labels = session.tools.overlay.labels();
    Ok(labels.map(|(text, place)| json!({ "text": text, "at": place.center().round() })).collect())
}
