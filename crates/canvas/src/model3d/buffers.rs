use std::{
    cell::RefCell,
    mem::{ManuallyDrop, take},
};

use greenroom_media::LocalPose;

use super::parts::Override;

/// The memory of one instance, which goes back to a pool so that posing allocates nothing.
#[derive(Default)]
pub(super) struct Buffers {
    pub(super) pose: LocalPose,
    pub(super) spare: Vec<LocalPose>,
    pub(super) overrides: Vec<Override>,
}

/// Beyond so many instances at once, the memory of the others is freed.
const POOL_SIZE: usize = 64;

thread_local! {
    /// A tick has no canvas to keep this in. It has no destructor, as one would keep a game's
    /// library from being unloaded.
    static POOL: ManuallyDrop<RefCell<Vec<Buffers>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

impl Buffers {
    pub(super) fn take() -> Self {
        POOL.with(|pool| pool.borrow_mut().pop()).unwrap_or_default()
    }
}

/// This is not on the instance itself, whose borrow of a context could then not end early.
impl Drop for Buffers {
    fn drop(&mut self) {
        let Self { pose, spare, overrides } = self;
        overrides.clear();
        POOL.with(|pool| {
            let mut pool = pool.borrow_mut();
            if pool.len() < POOL_SIZE {
                pool.push(Self {
                    pose: take(pose),
                    spare: take(spare),
                    overrides: take(overrides),
                });
            }
        });
    }
}
