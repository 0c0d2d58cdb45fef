//! The overlay's colours, fonts and spacing.

use egui::{Color32, Context, FontDefinitions, FontFamily, FontId, Stroke, Style, TextStyle, vec2};

pub(crate) const CARD: Color32 = Color32::from_rgb(21, 24, 27);
pub(crate) const WELL: Color32 = Color32::from_rgb(11, 13, 15);
pub(crate) const RAISED: Color32 = Color32::from_rgb(35, 41, 46);
pub(crate) const EDGE: Color32 = Color32::from_rgb(56, 64, 71);
pub(crate) const CHOSEN: Color32 = Color32::from_rgb(28, 72, 54);

pub(crate) const TEXT: Color32 = Color32::from_rgb(226, 231, 235);
pub(crate) const FAINT: Color32 = Color32::from_rgb(146, 157, 167);
pub(crate) const GREEN: Color32 = Color32::from_rgb(112, 222, 160);
pub(crate) const BLUE: Color32 = Color32::from_rgb(132, 190, 255);
pub(crate) const AMBER: Color32 = Color32::from_rgb(242, 196, 110);
pub(crate) const RED: Color32 = Color32::from_rgb(255, 134, 126);

pub(crate) const MONO: FontId = FontId::monospace(12.0);

pub(crate) fn context() -> Context {
    let (context, mut fonts) = (Context::default(), FontDefinitions::default());
    // Only the fixed-width font has arrows.
    let fixed = fonts.families.get(&FontFamily::Monospace).cloned().unwrap_or_default();
    fonts.families.entry(FontFamily::Proportional).or_default().extend(fixed.into_iter().take(1));
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(restyle);
    context
}

fn restyle(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Heading, FontId::proportional(19.0)),
        (TextStyle::Monospace, MONO),
    ]);
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.indent = 16.0;
    style.spacing.scroll = egui::style::ScrollStyle::thin();

    let visuals = &mut style.visuals;
    (visuals.extreme_bg_color, visuals.window_fill) = (WELL, RAISED);
    visuals.weak_text_color = Some(FAINT);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (CHOSEN, Stroke::new(1.0, GREEN));
    (visuals.text_cursor.stroke, visuals.text_cursor.blink) = (Stroke::new(2.0, GREEN), false);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = TEXT;
    widgets.noninteractive.bg_stroke.color = EDGE;
    for (widget, fill) in [
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, EDGE),
        (&mut widgets.active, CHOSEN),
    ] {
        (widget.weak_bg_fill, widget.bg_fill, widget.fg_stroke.color) = (fill, EDGE, TEXT);
        (widget.corner_radius, widget.bg_stroke) = (4.into(), Stroke::NONE);
    }
}
