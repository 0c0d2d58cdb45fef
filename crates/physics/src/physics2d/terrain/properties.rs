use greenroom_media::{Layer, Properties, Property, TileMap};

use crate::physics2d::{check::Flaw, surface::Surface};

/// The custom properties that decide how part of a map collides. The first that has one counts.
#[derive(Clone)]
pub(super) struct Rules<'a>(Vec<&'a Properties>);

impl<'a> Rules<'a> {
    /// Those of a layer, and of the groups around it.
    pub(super) fn of_layer(map: &'a TileMap, layer: &'a Layer) -> Self {
        let around = std::iter::successors(Some(layer), |inner| map.layers().get(inner.group?));
        Self(around.take(map.layers().len()).map(|layer| &layer.properties).collect())
    }

    /// These rules, under those of something more particular.
    pub(super) fn under(&self, properties: &'a Properties) -> Self {
        Self([properties].into_iter().chain(self.0.iter().copied()).collect())
    }

    pub(super) fn flag(&self, name: &str) -> Result<Option<bool>, Flaw> {
        self.read(
            name,
            "a bool",
            |it| if let Property::Bool(flag) = it { Some(*flag) } else { None },
        )
    }

    /// How it collides, if it does. `by_default` says whether it is solid when no property does.
    pub(super) fn surface(&self, by_default: bool) -> Result<Option<Surface>, Flaw> {
        let is_sensor = self.flag("sensor")?.unwrap_or(false);
        if !is_sensor && !self.flag("solid")?.unwrap_or(by_default) {
            return Ok(None);
        }
        let surface = Surface {
            friction: self.number("friction")?.unwrap_or(Surface::DEFAULT.friction),
            bounce: self.number("bounce")?.unwrap_or(Surface::DEFAULT.bounce),
            layers: self.bits("layers")?.unwrap_or(Surface::DEFAULT.layers),
            mask: self.bits("mask")?.unwrap_or(Surface::DEFAULT.mask),
            is_sensor,
            is_one_way: !is_sensor && self.flag("one_way")?.unwrap_or(false),
        };
        surface.check().map(|()| Some(surface))
    }

    fn number(&self, name: &str) -> Result<Option<f32>, Flaw> {
        self.read(name, "a float", |property| match *property {
            Property::Float(number) => Some(number as f32),
            Property::Int(number) => Some(number as f32),
            _ => None,
        })
    }

    fn bits(&self, name: &str) -> Result<Option<u32>, Flaw> {
        // Tiled's integers are signed, so -1 is every layer.
        self.read(name, "an int of 32 bits", |property| match *property {
            Property::Int(bits @ -0x8000_0000..=0xFFFF_FFFF) => Some(bits as u32),
            _ => None,
        })
    }

    fn read<T>(
        &self,
        name: &str,
        kind: &str,
        read: fn(&Property) -> Option<T>,
    ) -> Result<Option<T>, Flaw> {
        let found = self.0.iter().find_map(|properties| properties.get(name));
        let wrong = || Flaw::new(format!("`{name}` is not {kind}"), "change the property's type");
        found.map(|property| read(property).ok_or_else(wrong)).transpose()
    }
}
