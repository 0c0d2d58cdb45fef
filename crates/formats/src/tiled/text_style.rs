use glam::vec2;
use greenroom_abstractions::LoadError;
use greenroom_media::MapTextStyle;

use super::{Reader, element::Element};

impl Reader<'_> {
    /// How the words of a text object are set.
    pub(super) fn text_style(&mut self, text: Element) -> Result<MapTextStyle, LoadError> {
        let across = text.read("halign", "left, center, right or justify", |name| match name {
            "left" | "justify" => Some(0.0),
            "center" => Some(0.5),
            "right" => Some(1.0),
            _ => None,
        });
        let down = text.read("valign", "top, center or bottom", |name| match name {
            "top" => Some(0.0),
            "center" => Some(0.5),
            "bottom" => Some(1.0),
            _ => None,
        });
        let mut style = MapTextStyle::default();
        style.size = text.number("pixelsize")?.filter(|&size| size > 0.0).unwrap_or(style.size);
        style.color = text.color("color")?.unwrap_or(style.color);
        style.wrap = text.flag("wrap")?.unwrap_or(false);
        style.align = vec2(across?.unwrap_or(0.0), down?.unwrap_or(0.0));

        for effect in ["bold", "italic", "underline", "strikeout"] {
            if text.flag(effect)? == Some(true) {
                self.warnings.insert(format!("`{effect}` text is drawn plain"));
            }
        }
        if text.attribute("halign") == Some("justify") {
            self.warnings.insert("justified text is aligned to the left".to_owned());
        }
        Ok(style)
    }
}
