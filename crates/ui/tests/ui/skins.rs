use std::{collections::BTreeMap, sync::Arc};

use glam::vec2;
use greenroom_canvas::{AssetData, Canvas, Handle};
use greenroom_media::{Atlas, AtlasFrame, Color, DrawList, Image, Rect};
use greenroom_ui::{Skin, Ui, Widget, column, space};

use crate::{WINDOW, in_corner};

#[test]
fn a_skin_takes_its_borders_from_a_sheet() {
    const SHEET: Handle<Atlas> = Handle::new("ui.atlas");
    let (mut atlas, mut frame) = (Atlas::default(), AtlasFrame::new("panel", [0, 0], [8, 8]));
    frame.center = Some(Rect { min: vec2(1.0, 2.0), max: vec2(5.0, 4.0) });
    atlas.add_page(Arc::new(Image::from_fn([8, 8], |_| Color::WHITE).unwrap()));
    atlas.add_frame(frame).unwrap();
    let assets = BTreeMap::from([(SHEET.name(), AssetData::new(atlas))]);

    let panel: Widget<()> = column([space().width(50.0).height(30.0)]);
    let mut list = DrawList::default();
    let mut canvas = Canvas::new(&mut list, &assets, WINDOW.as_uvec2(), 1.0);
    Ui::default().draw(&mut canvas, in_corner(panel.skin(Skin::sheet(SHEET, "panel", 2.0))));
    canvas.finish().unwrap();
    let sizes = [0, 4, 8].map(|index| list.sprites[index]).map(|it| it.across + it.down);
    assert_eq!(sizes, [vec2(2.0, 4.0), vec2(42.0, 18.0), vec2(6.0, 8.0)]);
}
