//! From a shader file to the code that a renderer compiles.

use std::{collections::BTreeMap, sync::Arc};

use greenroom_abstractions::EffectError;
use greenroom_media::{
    Color, Image, Name, Shader, ShaderKind, ShaderParameter, ShaderTexture, ShaderValues,
};

use super::{
    PREFIX,
    declaration::{Content, Declaration, TYPES},
    tokens::{Token, tokens},
};
use crate::effects;

const MAX_BYTES: usize = 1 << 20;

/// A shader whose textures are all white so far.
#[derive(Debug)]
pub struct Parsed {
    /// The shader.
    pub shader: Shader,
    /// For each of its textures, the image that it names as its default.
    pub files: Vec<Option<String>>,
}

/// Reads a shader file's declarations. Whether the rest compiles is for a renderer to say.
pub fn parse(path: &str, text: &str) -> Result<Parsed, EffectError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let file = effects::parse(path, &text)?;
    if text.len() > MAX_BYTES {
        return Err(file.error(None, format!("a shader may have at most {MAX_BYTES} bytes")));
    }
    let all = tokens(&text);
    let is_surface = |words: &[Token; 3]| words.map(|it| it.text) == ["void", "surface", "("];
    let (kind, entry) = match all.array_windows().any(is_surface) {
        true => (ShaderKind::Surface, "surface"),
        false => (ShaderKind::Effect, "effect"),
    };
    let mut names = global_names(&all, entry);
    let shader = Shader {
        path: Name::intern(path),
        text: text.clone(),
        code: String::new(),
        kind,
        parameters: Vec::new(),
        textures: Vec::new(),
        defaults: ShaderValues::default(),
    };
    let mut parsed = Parsed { shader, files: Vec::new() };

    // A whole shader is for a job of a game's own, and may declare whatever it likes.
    let (mut kept, mut rest) =
        (Vec::new(), if names.contains_key("main") { &[] } else { &all[..] });
    while let [first, after @ ..] = rest {
        let begins = |word| first.text == word && first.is_global();
        if !(begins("uniform") || begins("instance") && text_at(after, 0) == "uniform") {
            kept.push(*first);
            rest = after;
            continue;
        }
        let end = rest.iter().position(|token| token.text == ";").unwrap_or(rest.len());
        let blame = |why| file.error(Some(first.line), why);
        let declaration = Declaration::read(&rest[..end]).map_err(blame)?;
        let name = declaration.name;
        // Other tools have a shader declare what is built in here.
        if (kind, name, declaration.size()) == (ShaderKind::Effect, "resolution", Some(2)) {
            names.remove(name);
        } else {
            names.insert(name, parsed.declare(declaration).map_err(blame)?);
        }
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    parsed.shader.code = write(&parsed.shader, &kept, &names);
    Ok(parsed)
}

impl Parsed {
    /// Gives what the code calls it.
    fn declare(&mut self, declaration: Declaration) -> Result<String, String> {
        let (Self { shader, files }, name) = (self, declaration.name.to_owned());
        if shader.parameter(&name).is_some() || shader.textures.iter().any(|it| it.name == name) {
            return Err(format!("`{name}` is declared twice"));
        }
        let is_flat = shader.kind == ShaderKind::Effect;
        match declaration.content {
            Content::Texture { sampler, file } => {
                let most =
                    if is_flat { Shader::MAX_TEXTURES } else { Shader::MAX_SURFACE_TEXTURES };
                if files.len() == most {
                    return Err(format!("this kind of shader may have at most {most} textures"));
                }
                let default = Arc::new(Image::solid(Color::WHITE));
                shader.textures.push(ShaderTexture { name, sampler, default });
                files.push(file.map(str::to_owned));
                Ok(format!("greenroom_texture{}", files.len() - 1))
            }
            Content::Numbers(default) => {
                let (size, is_instance) = (default.len(), declaration.is_instance && is_flat);
                let offset = find_room(shader, size, is_instance)?;
                let parameter = ShaderParameter { name, size, is_instance, offset };
                shader.defaults.of(&parameter).copy_from_slice(&default);
                Ok(format!("{PREFIX}{}", shader.parameters.push_mut(parameter).name))
            }
        }
    }
}

/// The first free place for so many numbers within one vector.
fn find_room(shader: &Shader, size: usize, is_instance: bool) -> Result<usize, String> {
    let ShaderValues { uniform, instance } = shader.defaults;
    let (vectors, what) = if is_instance {
        (instance.len(), "`instance` parameters")
    } else {
        (uniform.len(), "parameters")
    };
    let used = |vector| -> usize {
        let alike = shader.parameters.iter().filter(|it| it.is_instance == is_instance);
        alike.filter(|it| it.offset / 4 == vector).map(|it| it.size).sum()
    };
    let vector = (0..vectors).find(|&vector| used(vector) + size <= 4);
    let vector = vector.ok_or_else(|| format!("the {what} must fit {vectors} `vec4`s"))?;
    Ok(vector * 4 + used(vector))
}

/// The macros, functions, structs and variables that the file defines, and what each is renamed to.
fn global_names<'a>(tokens: &[Token<'a>], entry: &str) -> BTreeMap<&'a str, String> {
    let names = tokens.array_windows().filter_map(|[before, name, after]| {
        let is_macro = before.is_directive && before.text == "define";
        let is_declared = name.is_global()
            && before.is_global()
            && before.is_word()
            && !matches!(before.text, "lowp" | "mediump" | "highp")
            && matches!(after.text, "(" | "=" | ";" | "[" | "," | "{");
        (name.is_word() && (is_macro || is_declared)).then_some(name.text)
    });
    let prefix = |name| if name == entry { "greenroom_" } else { PREFIX };
    let mut names = BTreeMap::from_iter(names.map(|name| (name, [prefix(name), name].concat())));
    names.insert("texture2D", "texture".into());
    names.insert("gl_FragCoord", "greenroom_frag_coord".into());
    names
}

/// The parameters' variables, the tokens on their own lines, and the function that sets the variables.
fn write(shader: &Shader, tokens: &[Token], names: &BTreeMap<&str, String>) -> String {
    let (mut code, mut assignments) = (String::new(), String::new());
    for ShaderParameter { name, size, is_instance, offset } in &shader.parameters {
        let vector = match (is_instance, offset / 4) {
            (true, vector) => format!("greenroom_instance{vector}"),
            (false, vector) => format!("greenroom_values[{vector}]"),
        };
        code += &format!("{} {PREFIX}{name}; ", TYPES[size - 1]);
        assignments += &format!("{PREFIX}{name} = {vector}.{}; ", &"xyzw"[offset % 4..][..*size]);
    }
    // The variables have a line of their own, which is 0.
    let (mut line, mut struct_depth) = (0, None);
    for (index, token) in tokens.iter().enumerate() {
        code.extend(std::iter::repeat_n('\n', token.line - line));
        code.extend(token.is_spaced.then_some(' '));
        line = token.line;
        match token.text {
            "struct" => struct_depth = Some(token.depth + 1),
            "}" => struct_depth = None,
            _ => {}
        }
        let is_field = text_at(tokens, index.wrapping_sub(1)) == "."
            || struct_depth == Some(token.depth)
                && matches!(text_at(tokens, index + 1), ";" | "," | "[");
        code += names.get(token.text).filter(|_| !is_field).map_or(token.text, String::as_str);
    }
    // An error past the file's own lines is not blamed on its last one.
    let blank = shader.text.lines().count().saturating_sub(line) + 1;
    format!("{code}{}void greenroom_parameters() {{ {assignments}}}\n", "\n".repeat(blank))
}

fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}
