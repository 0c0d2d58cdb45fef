//! The host's devices that are switched on wherever they can be built.

use std::process::Command;

/// A feature that, on Linux, needs a system library's headers to build.
struct Device {
    feature: &'static str,
    library: &'static str,
    debian_package: &'static str,
}

const SPEAKERS: Device =
    Device { feature: "speakers", library: "alsa", debian_package: "libasound2-dev" };
const GAMEPADS: Device =
    Device { feature: "gamepads", library: "libudev", debian_package: "libudev-dev" };

/// Their cargo features. It says what has to be left out.
pub(crate) fn for_this_system(has_audio: bool) -> Vec<String> {
    let (features, warning) = choose(has_audio, is_installed);
    warning.inspect(|warning| log::warn!("{warning}"));
    features
}

fn is_installed(library: &str) -> bool {
    let found = || Command::new("pkg-config").args(["--exists", library]).status();
    !cfg!(target_os = "linux") || found().is_ok_and(|status| status.success())
}

fn choose(has_audio: bool, is_installed: impl Fn(&str) -> bool) -> (Vec<String>, Option<String>) {
    let wanted = has_audio.then_some(SPEAKERS).into_iter().chain([GAMEPADS]);
    let (found, missing): (Vec<_>, Vec<_>) = wanted.partition(|it| is_installed(it.library));

    let features = found.iter().map(|it| format!("greenroom-host/{}", it.feature)).collect();
    let list = |part: fn(&Device) -> &'static str, joint| {
        missing.iter().map(part).collect::<Vec<_>>().join(joint)
    };
    let warning = (!missing.is_empty()).then(|| {
        format!(
            "building without {}: pkg-config cannot find {} (on Debian, install pkg-config {})",
            list(|it| it.feature, " or "),
            list(|it| it.library, " or "),
            list(|it| it.debian_package, " "),
        )
    });
    (features, warning)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_is_switched_on_if_it_is_wanted_and_can_be_built() {
        let silent = (vec!["greenroom-host/gamepads".to_owned()], None);
        assert_eq!(choose(false, |_| true), silent);
        assert_eq!(choose(false, |library| library != "alsa"), silent);
        assert!(choose(true, |_| true).0.contains(&"greenroom-host/speakers".into()));

        let warning = "building without speakers or gamepads: pkg-config cannot find alsa or \
            libudev (on Debian, install pkg-config libasound2-dev libudev-dev)";
        assert_eq!(choose(true, |_| false), (vec![], Some(warning.into())));
    }
}
