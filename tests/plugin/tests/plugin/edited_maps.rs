//! Tiles that a game sets and clears, over a file that a designer goes on editing.

use greenroom::{media::TileEdits, prelude::*};
use greenroom_tests::write_png;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::rig::{Drive, Rig, assert_says};

const MINE: Handle<TileMap> = Handle::new("mine.tmx");
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn rig() -> Rig {
    let rig = Rig::new();
    let colours = [0xFF0000, 0x00FF00, 0x0000FF].map(Color::hex);
    let sheet = Image::from_fn([3, 1], |at| colours[at.x as usize]).expect("the size is valid");
    write_png(rig.path("assets/tiles.png"), &sheet);
    write_map(&rig, &["cave"], "walls", "1,1,1,1");
    rig
}

/// One row of four cells of one pixel. Each tileset has a red rock, green moss and blue water.
fn write_map(rig: &Rig, tilesets: &[&str], layer: &str, cells: &str) {
    let tilesets = tilesets.iter().enumerate().map(|(index, name)| {
        format!(
            r#"<tileset firstgid="{}" name="{name}" tilewidth="1" tileheight="1">
                 <image source="tiles.png"/>
                 <tile id="0" type="rock"/><tile id="1" type="moss"/><tile id="2" type="water"/>
               </tileset>"#,
            1 + 3 * index
        )
    });
    let map = format!(
        r#"<map width="4" height="1" tilewidth="1" tileheight="1">{}
             <layer name="{layer}" width="4" height="1"><data encoding="csv">{cells}</data></layer>
           </map>"#,
        String::from_iter(tilesets)
    );
    rig.write("assets/mine.tmx", map);
}

/// Version 2 follows a file in which the layer and the tileset have new names.
#[derive(Default, Serialize, Deserialize)]
struct Mine<const VERSION: u32> {
    edits: TileEdits,
    /// Adds up what the game has read from the map, so that a stale tile shows in the state.
    moss_seen: usize,
}

fn game<const VERSION: u32>() -> Game {
    Game::new("Mine").start(Mine::<VERSION>::default())
}

impl<const VERSION: u32> Scene for Mine<VERSION> {
    fn schema() -> Schema {
        match VERSION {
            1 => Schema::new("mine", 1),
            _ => Schema::new("mine", 2).step(1, |data| {
                data.rename("edits.walls", "rocks")?;
                data.rename_variant("edits.*.tiles.*.tileset", "cave", "cavern")
            }),
        }
    }

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(MINE);
        setup.command("grow(x)", "", |mine, ctx, x: i32| {
            Ok(mine.edits.edit(ctx.asset(MINE)?).set("walls", [x, 0], ("cave", 1))?)
        });
        setup.command("misfits", "", |mine, ctx, ()| {
            Ok(Vec::from_iter(
                mine.edits.misfits(ctx.asset(MINE)?).iter().map(|it| it.1.to_string()),
            ))
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut map = self.edits.edit(ctx.asset(MINE)?);
        let at = ivec2(ctx.random().int(0..4), 0);
        match ["left", "right", "confirm"].map(|action| ctx.input().pressed(action)) {
            [true, ..] => map.clear("walls", at)?,
            [_, true, _] => map.set("walls", at, "rock")?,
            [.., true] => map.set("walls", at, "moss")?,
            _ => {}
        }
        let tiles = (0..4).filter_map(|x| map.tile_at("walls", [x, 0]));
        self.moss_seen += tiles.filter(|tile| tile.class() == "moss").count();
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.tile_map(&self.edits.over(ctx.asset(MINE)?), Vec2::ZERO);
        Ok(())
    }
}

fn row(session: &mut greenroom_host::Session) -> Vec<[u8; 4]> {
    session.screenshot().expect("there is a frame").pixels()[..4].to_vec()
}

#[test]
fn edited_tiles_survive_the_five_changes() {
    let Some(end) = rig().assert_survives_five_changes(game::<1>) else { return };
    assert_ne!(end["scenes"]["mine#1"]["moss_seen"], 0);
}

#[test]
fn the_picture_follows_edits_a_rewind_and_a_file_whose_tiles_are_renumbered() {
    let rig = rig();
    let Some(mut session) = rig.play(game::<1>) else { return };
    session.run(&["grow(1)", "wait(2)", "grow(2)", "wait(1)"]);
    assert_eq!(row(&mut session), [RED, GREEN, GREEN, RED]);
    assert_says(session.refusal("grow(4)"), &["the cell [4, 0] is outside the map"]);
    session.run(&["rewind(2)", "grow(3)"]);
    assert_eq!(row(&mut session), [RED, GREEN, RED, GREEN]);

    write_map(&rig, &["sea", "cave"], "walls", "3,3,4,4");
    session.run(&["assets.reload(mine.tmx)", "wait(1)"]);
    assert_eq!(row(&mut session), [BLUE, GREEN, RED, GREEN]);
}

#[test]
fn an_old_save_says_what_does_not_fit_until_a_step_follows_the_new_names() {
    let rig = rig();
    let Some(mut session) = rig.play(game::<1>) else { return };
    session.run(&["grow(1)", "save(old)"]);
    drop(session);

    write_map(&rig, &["cavern"], "rocks", "1,1,1,1");
    let mut session = rig.play(game::<1>).unwrap();
    let misfits = session.run(&["load(old)", "misfits"]);
    assert_eq!(misfits, json!(["the map has no tile layer `walls`"]));
    assert_eq!(row(&mut session), [RED; 4]);

    session.replace(game::<2>).unwrap();
    assert_eq!(session.run(&["misfits"]), json!([]));
    assert_eq!(row(&mut session), [RED, GREEN, RED, RED]);
}
