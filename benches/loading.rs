//! The main thread's CPU time in each frame, while 200 MB of images load behind a running scene.
//! It runs in real time, off screen, on a target so small that drawing costs next to nothing.

use std::{cell::RefCell, path::Path, rc::Rc, time::Duration};

use cpu_time::ThreadTime;
use greenroom::prelude::*;
use greenroom_host::{Flags, Host, RendererChoice};
use serde::{Deserialize, Serialize};

const BYTES: u32 = 200 << 20;
const TARGET: Duration = Duration::from_millis(4);

/// The frames in which the first scene runs by itself, which compile its shader.
const SETTLING: usize = 10;

struct Run {
    images: Vec<Handle<Image>>,
    /// The thread's clock at each tick.
    clock: Rc<RefCell<Vec<ThreadTime>>>,
}

impl Utility for Run {}

#[derive(Serialize, Deserialize)]
enum Room {
    Lobby,
    /// Shows every image, for this many more frames.
    Gallery(u32),
}

impl Scene for Room {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        self.images(setup.context())?.iter().for_each(|&image| setup.load(image));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let clock = ctx.utility::<Run>()?.clock.clone();
        clock.borrow_mut().push(ThreadTime::now());
        match self {
            Self::Lobby if clock.borrow().len() == SETTLING => ctx.goto(Self::Gallery(5))?,
            Self::Lobby => {}
            Self::Gallery(0) => ctx.quit(),
            Self::Gallery(frames) => *frames -= 1,
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let dot = Sprite::at(Vec2::ZERO).size(Vec2::ONE);
        self.images(ctx)?.iter().for_each(|&image| canvas.sprite(image, dot));
        Ok(())
    }
}

impl Room {
    fn images<'a>(&self, ctx: &'a Context) -> Result<&'a [Handle<Image>]> {
        let all = &ctx.utility::<Run>()?.images;
        Ok(if matches!(self, Self::Lobby) { &all[..1] } else { &all[1..] })
    }
}

/// One for the lobby, and the gallery's. Half of their pixels are translucent.
fn write_images(folder: &Path, side: u32) -> Vec<Handle<Image>> {
    let pixel =
        |x: u32, y: u32| [x, y, x * y / 64, x | ((y / 64 % 2) * 255)].map(|it| it as u8).into();
    let first = folder.join("0.png");
    image::RgbaImage::from_fn(side, side, pixel).save(&first).expect("there is a disk");
    let count = BYTES.div_ceil(side * side * 4);
    for index in 1..=count {
        std::fs::copy(&first, folder.join(format!("{index}.png"))).expect("there is room");
    }
    (0..=count).map(|index| Handle::named(Name::intern(&format!("{index}.png")))).collect()
}

fn frames(renderer: RendererChoice, side: u32) -> Result<Vec<Duration>> {
    let (folder, mut flags) = (tempfile::tempdir().expect("there is a disk"), Flags::default());
    (flags.renderer, flags.size, flags.headless) = (renderer, Some(uvec2(8, 8)), true);
    flags.assets = Some(folder.path().into());
    let (images, clock) = (write_images(folder.path(), side), Rc::<RefCell<Vec<_>>>::default());
    let ticks = clock.clone();
    let run = move || Run { images: images.clone(), clock: ticks.clone() };
    Host::new(move || Game::new("Loading").utility(run()).start(Room::Lobby)).play(flags)?;
    Ok(clock.take()[SETTLING - 1..].array_windows().map(|[a, b]| b.duration_since(*a)).collect())
}

fn main() -> Result {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    if filter.is_some_and(|filter| !"loading".contains(&filter)) {
        return Ok(());
    }
    for side in [512, 1024, 2048] {
        for renderer in [RendererChoice::Gl1, RendererChoice::Gl2] {
            let mut frames = frames(renderer, side)?;
            let slow = (1..).zip(&frames).filter(|&(_, &time)| time > TARGET).map(|it| it.0);
            let (count, slow) = (frames.len(), Vec::<u32>::from_iter(slow));
            frames.sort();
            let (median, worst) = (frames[count / 2], frames[count - 1]);
            print!("loading/{side}x{side}/{renderer:?}: median {median:.1?}, worst {worst:.1?}; ");
            println!("of {count} frames, these took over {TARGET:?}: {slow:?}");
        }
    }
    Ok(())
}
