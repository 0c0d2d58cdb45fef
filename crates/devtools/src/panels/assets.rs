use std::{collections::BTreeSet, sync::Arc};

use egui::{Align2, Color32, FontId, Label, Rect, Sense, Ui, UiBuilder, pos2, vec2};
use greenroom_media::{Filter, Image};

use crate::{
    AssetRow, Assets,
    paint::Previews,
    palette::Transcript,
    theme::{BLUE, CHOSEN, FAINT, RAISED, RED, TEXT, WELL},
    widgets::{faint, figures, filter, mono, remeasure, row, scrolling, well},
};

const ROW_HEIGHT: f32 = 40.0;

#[derive(Default)]
pub(super) struct AssetsPanel {
    filter: String,
    /// The name of the asset that is shown in full.
    chosen: Option<String>,
    /// The room that this took, which the list above it has to leave.
    details_height: f32,
}

impl AssetsPanel {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        Assets { bundles, sessions, rows }: &Assets,
        commands: &mut Transcript,
        previews: &mut Previews,
    ) {
        let owners: BTreeSet<_> = rows.iter().flat_map(|asset| &asset.owners).collect();
        let [assets, bundles, owners, sessions] =
            [rows.len(), *bundles, owners.len(), *sessions].map(|count| count.to_string());
        let memory = size(rows.iter().map(|asset| asset.bytes).sum());
        figures(
            ui,
            [
                (memory, "memory"),
                (assets, "assets"),
                (bundles, "bundles"),
                (owners, "owners"),
                (sessions, "sessions"),
            ],
        );
        let chosen = rows.iter().find(|asset| Some(&asset.name) == self.chosen.as_ref());

        let admits = filter(ui, &mut self.filter, "Filter by name, kind or owner");
        let about = |it: &AssetRow| format!("{} {} {}", it.name, it.kind, holders(it));
        let rows: Vec<_> =
            rows.iter().filter(|it| self.filter.is_empty() || admits(&about(it))).collect();
        let room = ui.available_height();
        let list =
            scrolling("assets").max_height(room - chosen.map_or(0.0, |_| self.details_height));
        list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            for asset in &rows[visible] {
                let is_chosen = Some(&asset.name) == self.chosen.as_ref();
                if show_row(ui, asset, is_chosen, previews) {
                    self.chosen = (!is_chosen).then(|| asset.name.clone());
                }
            }
        });
        if let Some(asset) = chosen {
            let top = ui.min_rect().max.y;
            well(ui, |ui| {
                show_details(ui, asset, (room * 0.3).clamp(32.0, 180.0), commands, previews)
            });
            remeasure(ui, &mut self.details_height, ui.min_rect().max.y - top);
        }
    }
}

/// Says whether it was clicked.
fn show_row(ui: &mut Ui, asset: &AssetRow, is_chosen: bool, previews: &mut Previews) -> bool {
    let (place, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    if is_chosen || response.contains_pointer() {
        ui.painter().rect_filled(place, 4, if is_chosen { CHOSEN } else { RAISED });
    }
    let inner = place.shrink(3.0);
    let (thumbnail, text) = inner.split_left_right_at_x(inner.min.x + inner.height());
    ui.painter().rect_filled(thumbnail, 3, WELL);
    if let Some(image) = &asset.preview {
        paint_image(ui, image, thumbnail, previews);
    } else if let Some((_, extension)) = asset.name.rsplit_once('.') {
        let (at, font) = (thumbnail.center(), FontId::monospace(10.0));
        ui.painter_at(thumbnail).text(at, Align2::CENTER_CENTER, extension, font, FAINT);
    }

    let text = UiBuilder::new().id_salt(&asset.name).max_rect(text.with_min_x(text.min.x + 8.0));
    let ui = &mut ui.new_child(text);
    ui.spacing_mut().item_spacing.y = 1.0;
    let color = if asset.error.is_some() { RED } else { TEXT };
    row(ui, mono(&asset.name, color), |ui| _ = ui.label(mono(size(asset.bytes), FAINT)));
    row(ui, mono(holders(asset), BLUE).size(11.0), |ui| _ = ui.label(faint(&asset.kind).small()));
    response.clicked()
}

fn show_details(
    ui: &mut Ui,
    asset: &AssetRow,
    preview_height: f32,
    commands: &mut Transcript,
    previews: &mut Previews,
) {
    row(ui, mono(&asset.name, TEXT), |ui| {
        if ui.small_button("Reload").clicked() {
            commands.run(format!("assets.reload({})", asset.name));
        }
        if let Some(image) = &asset.preview {
            ui.label(mono(format!("{}×{}", image.size().x, image.size().y), FAINT));
        }
    });
    if let Some(image) = &asset.preview {
        let (_, place) = ui.allocate_space(vec2(ui.available_width(), preview_height));
        paint_image(ui, image, place, previews);
    }
    for (name, text) in [("owners", asset.owners.join(", ")), ("chain", asset.chain.join(" → "))]
    {
        ui.horizontal_top(|ui| {
            ui.label(mono(format!("{name:6}"), FAINT));
            ui.add(Label::new(mono(text, BLUE)).wrap());
        });
    }
    if let Some(error) = &asset.error {
        ui.label(mono(error, RED));
    }
}

/// Fits the image into `room`, over squares that show where it is transparent.
fn paint_image(ui: &Ui, image: &Arc<Image>, room: Rect, previews: &mut Previews) {
    const SQUARE: f32 = 12.0;
    let size = vec2(image.size().x as f32, image.size().y as f32);
    let fit = (room.size() / size).min_elem();
    let (zoom, filter) =
        if fit < 1.0 { (fit, Filter::Linear) } else { (fit.floor(), Filter::Nearest) };
    let place = Rect::from_min_size((room.center() - size * zoom / 2.0).round(), size * zoom);

    let mut ground = egui::Mesh::default();
    let [columns, rows] = [place.width(), place.height()].map(|side| (side / SQUARE).ceil() as u32);
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let square = Rect::from_min_size(
            place.min + vec2(x as f32, y as f32) * SQUARE,
            vec2(SQUARE, SQUARE),
        );
        let grey = if (x + y) % 2 == 0 { 44 } else { 58 };
        ground.add_colored_rect(square.intersect(place), Color32::from_gray(grey));
    }
    ui.painter().add(ground);
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().image(previews.add(image, filter), place, whole, Color32::WHITE);
}

/// The chain without the asset itself, then the other owners.
fn holders(asset: &AssetRow) -> String {
    let Some((_, chain)) = asset.chain.split_last() else { return "no owner".into() };
    let others = asset.owners.iter().skip(1).map(|owner| format!(", {owner}"));
    chain.join(" → ") + &others.collect::<String>()
}

pub(super) fn size(bytes: usize) -> String {
    match bytes {
        ..1024 => format!("{bytes} B"),
        1024..0x10_0000 => format!("{:.0} KiB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MiB", bytes as f64 / f64::from(0x10_0000)),
    }
}
