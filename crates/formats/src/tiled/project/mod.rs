//! The Tiled project, in which classes are defined. No map names it, so it is looked for.

mod schema;

use std::collections::HashMap;

use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_syntax::resolve_path;

use self::schema::{Declarations, ObjectType, ProjectFile};
use super::{
    element::Element,
    file::File,
    properties::{Members, Value},
};
use crate::text::{JsonFile, Text};

/// Classes by name. Several may share one, if they are for different things.
#[derive(Default)]
pub(super) struct Project(HashMap<String, Vec<Class>>);

struct Class {
    roles: Vec<String>,
    defaults: Members,
}

impl Project {
    /// The project of a map that is made of these files. It is not read if they use no class.
    pub(super) fn read<'a>(
        files: impl Iterator<Item = Element<'a>>,
        context: &mut dyn LoadContext,
    ) -> Result<Self, LoadError> {
        let has_class = |element: Element| match element.name() {
            "property" | "item" => element.attribute("type") == Some("class"),
            _ => element.class().is_some(),
        };
        let mut project = Self::default();
        if files.flat_map(Element::descendants).any(has_class)
            && let Some(source) = find(context)?
        {
            project.add_file(&source, context)?;
        }
        Ok(project)
    }

    /// The members of a class, if it may be used in this role.
    pub(super) fn defaults(&self, class: &str, role: &str) -> Option<&Members> {
        let class = self.0.get(class)?.iter().find(|it| it.roles.iter().any(|it| it == role))?;
        Some(&class.defaults)
    }

    fn add_file(&mut self, source: &str, context: &mut dyn LoadContext) -> Result<(), LoadError> {
        let (path, bytes) = (resolve_path(context.path(), source), context.read(source)?);
        let file = JsonFile::new(&path, &bytes)?;
        let text = file.text();
        let ProjectFile { property_types, object_types_file } = text.json(text.body)?;

        if !object_types_file.is_empty() {
            let source = resolve_path(source, &object_types_file);
            match context.read(&source) {
                Err(LoadError::Failed(error)) => {
                    context.warn(format!("the object types of `{path}` are left out: {error}"));
                }
                bytes => {
                    self.add_object_types(&source, &resolve_path(context.path(), &source), &bytes?)?
                }
            }
        }
        let declarations = Declarations::new(text, source, &property_types);
        for class in property_types.iter().filter(|it| it.kind == "class") {
            let (roles, defaults) = (class.use_as.clone(), declarations.defaults(&class.members)?);
            self.0.entry(class.name.clone()).or_default().push(Class { roles, defaults });
        }
        Ok(())
    }

    /// Before Tiled 1.9, the classes of objects and tiles had a file of their own, in XML or JSON.
    fn add_object_types(
        &mut self,
        source: &str,
        path: &str,
        bytes: &[u8],
    ) -> Result<(), LoadError> {
        let mut add = |name, defaults| {
            let roles = vec!["object".into(), "tile".into()];
            self.0.entry(name).or_default().push(Class { roles, defaults });
        };
        let text = Text::new(path, bytes)?;
        if text.body.trim_start().starts_with('<') {
            for class in File::parse(source, text, "objecttypes")?.root().all("objecttype") {
                let members = class.all("property").map(|member| {
                    let kind = member.string("type");
                    let default = member.attribute("default").filter(|it| !it.is_empty());
                    let value = match &*kind {
                        "class" => {
                            Ok(Value::Class(member.string("propertytype"), Members::default()))
                        }
                        _ => Value::scalar(&kind, default.unwrap_or(unset(&kind)), source),
                    };
                    Ok((member.string("name"), value.map_err(|it| member.error("default", it))?))
                });
                add(class.string("name"), Members(members.collect::<Result<_, LoadError>>()?));
            }
        } else {
            let file = JsonFile::new(path, bytes)?;
            let (text, no_classes) = (file.text(), []);
            let declarations = Declarations::new(text, source, &no_classes);
            for ObjectType { name, properties } in text.json::<Vec<_>>(text.body)? {
                add(name, declarations.defaults(&properties)?);
            }
        }
        Ok(())
    }
}

/// The path from the map's folder of the nearest project, there or in a folder above.
fn find(context: &mut dyn LoadContext) -> Result<Option<String>, LoadError> {
    let folders = (0..=context.path().matches('/').count()).map(|levels| "../".repeat(levels));
    let listings: Vec<_> = folders.map(|it| (context.list(&it, "tiled-project"), it)).collect();
    for (names, folder) in listings {
        let [first, others @ ..] = &names?[..] else { continue };
        for other in others {
            context.warn(format!("classes come from `{first}`, and not from `{other}` beside it"));
        }
        return Ok(Some(folder + first));
    }
    Ok(None)
}

/// What a member of this type is when it has no value.
fn unset(kind: &str) -> &'static str {
    if matches!(kind, "bool" | "int" | "float" | "object") { "0" } else { "" }
}
