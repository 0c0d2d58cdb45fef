use greenroom_abstractions::LoadError;

use super::{Content, Converter, Node, Object, Raw};
use crate::{problem::Problem, tiled::element::NESTING};

impl<'a> Converter<'a> {
    pub(super) fn layer(&mut self, json: Raw<'a>, depth: u64) -> Result<Node, LoadError> {
        NESTING.check(depth).map_err(|problem| self.error(json, problem))?;
        let mut layer = self.object(json)?;
        let Some(kind) = layer.take("type") else {
            return Err(self.error(json, Problem::damaged("this layer has no `type`")));
        };
        let mut children = self.properties_of(&mut layer)?;
        let name = match &*self.word(kind)? {
            "tilelayer" => {
                children.extend(self.cells(&mut layer)?);
                "layer"
            }
            "objectgroup" => {
                children.extend(self.map_objects(&mut layer)?);
                "objectgroup"
            }
            "imagelayer" => {
                children.extend(self.image(&mut layer)?);
                "imagelayer"
            }
            "group" => {
                for inner in self.list(layer.take("layers"))? {
                    children.push(self.layer(inner, depth + 1)?);
                }
                "group"
            }
            other => {
                let what = format!("a layer of type `{other:.40}`");
                let instead = "make it a `tilelayer`, `objectgroup`, `imagelayer` or `group`";
                return Err(self.error(kind, Problem::unsupported(what, instead)));
            }
        };
        self.node(name, layer, children)
    }

    fn cells(&mut self, layer: &mut Object<'a>) -> Result<Option<Node>, LoadError> {
        let (whole, listed) = (layer.take("data"), layer.take("chunks"));
        let Some(place) = whole.or(listed) else { return Ok(None) };
        let (mut chunks, mut sample) = (Vec::new(), whole);
        for chunk in self.list(listed)? {
            let mut chunk = self.object(chunk)?;
            let cells = chunk.take("data");
            let mut chunk = self.node("chunk", chunk, Vec::new())?;
            chunk.content = self.content(cells)?;
            chunks.push(chunk);
            sample = sample.or(cells);
        }
        let mut data = self.bare("data", place, chunks)?;
        data.content = self.content(whole)?;
        if sample.is_none_or(|cells| cells.get().starts_with('[')) {
            return Ok(Some(data.with("encoding", "csv")));
        }
        self.set(&mut data, "compression", layer.take("compression"))?;
        let Some(encoding) = layer.take("encoding") else {
            return Ok(Some(data.with("encoding", "base64")));
        };
        self.set(&mut data, "encoding", Some(encoding))?;
        Ok(Some(data))
    }

    fn content(&self, cells: Option<Raw<'a>>) -> Result<Content, LoadError> {
        let Some(cells) = cells else { return Ok(Content::Text(String::new())) };
        if cells.get().starts_with('"') {
            return self.word(cells).map(Content::Text);
        }
        self.expect(cells, '[', "a list of cells, or Base64")?;
        let span = self.text.span_of(cells.get());
        Ok(Content::Slice(span.start + 1..span.end - 1))
    }

    /// The objects of a layer, or the collision shapes of a tile.
    pub(super) fn map_objects(&mut self, group: &mut Object<'a>) -> Result<Vec<Node>, LoadError> {
        self.list(group.take("objects"))?.into_iter().map(|it| self.map_object(it)).collect()
    }

    pub(super) fn map_object(&mut self, json: Raw<'a>) -> Result<Node, LoadError> {
        let mut object = self.object(json)?;
        let mut children = self.properties_of(&mut object)?;
        for shape in ["ellipse", "capsule", "point"] {
            if let Some(flag) = object.take(shape)
                && self.text.json(flag.get())?
            {
                children.push(self.bare(shape, flag, Vec::new())?);
            }
        }
        for shape in ["polygon", "polyline"] {
            if let Some(list) = object.take(shape) {
                let points = self.points(list)?;
                children.push(self.bare(shape, list, Vec::new())?.with("points", points));
            }
        }
        if let Some(text) = object.take("text") {
            let mut text = self.object(text)?;
            let words = text.take("text").map(|it| self.word(it)).transpose()?;
            let mut text = self.node("text", text, Vec::new())?;
            text.content = Content::Text(words.unwrap_or_default());
            children.push(text);
        }
        self.node("object", object, children)
    }

    /// The numbers stay as they were typed, so that they are rounded once, as those in XML are.
    fn points(&self, list: Raw<'a>) -> Result<String, LoadError> {
        let mut points = String::new();
        for json in self.list(Some(list))? {
            let mut point = self.object(json)?;
            for (axis, separator) in [("x", ','), ("y", ' ')] {
                let missing = || Problem::damaged(format!("this point has no `{axis}`"));
                let number = point.take(axis).ok_or_else(|| self.error(json, missing()))?.get();
                self.text.json::<f64>(number)?;
                points.push_str(number);
                points.push(separator);
            }
        }
        Ok(points)
    }
}
