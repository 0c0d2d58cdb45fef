use std::collections::{BTreeMap, BTreeSet};

use greenroom_abstractions::{Owner, Progress, Wanted, describe};
use greenroom_media::Name;
use serde::Serialize;

use crate::{AssetCache, session::Session};

/// What an [`AssetCache`] holds, and why.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AssetSnapshot {
    /// The bundles that some session holds, by name.
    pub bundles: Vec<BundleInfo>,
    /// The open sessions, in the order of their latest requests.
    pub sessions: Vec<SessionInfo>,
    /// The assets, by path.
    pub assets: Vec<AssetInfo>,
    /// The sum of their bytes.
    pub bytes: usize,
}

/// A bundle in an [`AssetSnapshot`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BundleInfo {
    /// Its name.
    pub name: Name,
    /// Who holds it, directly or through another bundle.
    pub owners: Vec<Owner>,
}

/// A session in an [`AssetSnapshot`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SessionInfo {
    /// Whose it is.
    pub owner: Owner,
    /// The scene switch that asked for it.
    pub transition: Option<u64>,
    /// What it asked for.
    pub wanted: Vec<Wanted>,
    /// What its owner was last told.
    pub state: LoadState,
    /// How much of it had arrived by then.
    pub progress: Progress,
}

/// An asset in an [`AssetSnapshot`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AssetInfo {
    /// Its path from the asset root.
    pub name: Name,
    /// The other names by which it was asked for.
    pub aliases: BTreeSet<Name>,
    /// Its [`Asset::KIND`](greenroom_abstractions::Asset::KIND), once it has loaded.
    pub kind: Option<&'static str>,
    /// How far it has come.
    pub state: LoadState,
    /// Its memory, without that of the assets that it shares.
    pub bytes: usize,
    /// Who keeps it alive. A manifest has no owner, and stays.
    pub owners: Vec<Owner>,
    /// How the first owner comes to hold it: `level#1`, `bundle ui`, `ui.json`, `ui.png`.
    pub chain: Vec<String>,
    /// Why its latest load failed. If it is ready, that was a reload.
    pub error: Option<String>,
}

/// How far an asset or a session has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LoadState {
    /// It cannot be used yet.
    Loading,
    /// It can be used.
    Ready,
    /// It can be used, and a new version is on its way.
    Reloading,
    /// It cannot be loaded.
    Failed,
}

impl AssetSnapshot {
    /// The asset with this path or alias.
    pub fn asset(&self, name: &str) -> Option<&AssetInfo> {
        let aliased = self.assets.iter().find(|it| it.aliases.iter().any(|alias| *alias == name));
        aliased.or_else(|| self.assets.iter().find(|asset| asset.name == name))
    }
}

impl AssetCache {
    /// What is held, by whom and why.
    pub fn snapshot(&self) -> AssetSnapshot {
        let paths = self.store.entries.keys();
        let mut assets: BTreeMap<_, _> = paths.map(|&path| (path, self.info(path))).collect();
        let (mut bundles, mut sessions) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for session in &self.running.sessions {
            let &Session { owner, transition, state, progress, .. } = session;
            let wanted = session.wanted.clone();
            sessions.push(SessionInfo { owner, transition, wanted, state, progress });
            for &bundle in &session.holdings.bundles {
                bundles.entry(bundle).or_default().push(owner);
            }
            self.credit(session, &mut assets);
        }
        let bundles = bundles.into_iter().map(|(name, owners)| BundleInfo { name, owners });
        AssetSnapshot {
            bundles: bundles.collect(),
            sessions,
            bytes: assets.values().map(|asset| asset.bytes).sum(),
            assets: assets.into_values().collect(),
        }
    }

    fn info(&self, name: Name) -> AssetInfo {
        let entry = &self.store.entries[&name];
        let good = entry.good.as_ref();
        AssetInfo {
            name,
            aliases: BTreeSet::new(),
            kind: good.map(|version| version.data.kind()),
            state: match (good, self.store.is_loading(name)) {
                (None, true) => LoadState::Loading,
                (None, false) => LoadState::Failed,
                (Some(_), true) => LoadState::Reloading,
                (Some(_), false) => LoadState::Ready,
            },
            bytes: good.filter(|it| !it.borrowed).map_or(0, |version| version.data.bytes()),
            owners: Vec::new(),
            chain: Vec::new(),
            error: entry.error.as_ref().map(|error| describe(error)),
        }
    }

    /// Enters the session as an owner of all that it reaches.
    fn credit(&self, session: &Session, assets: &mut BTreeMap<Name, AssetInfo>) {
        let members = &session.holdings.members;
        let parents: BTreeMap<_, _> = self.store.reach(session.paths()).into_iter().collect();
        for &path in parents.keys() {
            let Some(asset) = assets.get_mut(&path) else { continue };
            let names = members.get(&path).into_iter().flat_map(|member| &member.names);
            asset.aliases.extend(names.filter(|&&name| name != path));
            asset.owners.push(session.owner);
            if asset.chain.is_empty() {
                let up = |at: &Name| parents[at].filter(|_| !members.contains_key(at));
                let files: Vec<_> = std::iter::successors(Some(path), up).collect();
                let via = files.last().into_iter().flat_map(|top| &members[top].via);
                asset.chain.push(session.owner.to_string());
                asset.chain.extend(via.map(|bundle| format!("bundle {bundle}")));
                asset.chain.extend(files.iter().rev().map(Name::to_string));
            }
        }
    }
}
