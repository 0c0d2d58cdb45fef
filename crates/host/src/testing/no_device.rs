use greenroom_abstractions::{DeviceInfo, Renderer, Target};
use greenroom_media::Image;

use crate::{Backend, session::Absent};

/// Takes a renderer's place where nothing is shown, and loads no library.
pub(super) const NO_DEVICE: Backend = Backend::new("nothing", |target| Ok(open(&target)), Vec::new);

fn open(target: &Target) -> Box<dyn Renderer> {
    let (description, size) = ("no device".into(), target.size);
    let device = DeviceInfo { renderer: "nothing", description, max_side: Image::MAX_SIDE };
    Box::new(Absent { device, size })
}
