//! Turns each page of the manual into a module of the test `manual`.
//!
//! Unlike a doctest, a block needs no hidden lines: it has the prelude, serde's derives, and the
//! items of the blocks above it, which it may shadow. The code keeps its page's line numbers, so an
//! error at `docs_core_md.rs:12` is in line 12 of `docs/core.md`.

mod pages;

use std::{env, fs, path::PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

fn main() -> std::io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo runs this"));
    println!("cargo::rerun-if-changed=../../README.md\ncargo::rerun-if-changed=../../docs");

    let mut modules = String::new();
    for page in pages::pages() {
        let name = page.strip_prefix(pages::checkout()).expect("a page is in the checkout");
        let name =
            name.to_string_lossy().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_");
        let file = out.join(&name).with_extension("rs");
        fs::write(&file, module(&pages::read(&page)))?;
        modules += &format!("#[path = {file:?}] mod {name};\n");
    }
    fs::write(out.join("pages.rs"), modules)
}

fn module(page: &str) -> String {
    let mut code = String::from("use {greenroom::prelude::*, serde::{Deserialize, Serialize}};");
    let mut open_modules = 0;
    let mut events = Parser::new(page).into_offset_iter().peekable();
    while let Some((event, place)) = events.next() {
        let Event::Start(Tag::CodeBlock(kind)) = event else { continue };
        let mut block = String::new();
        while let Some((Event::Text(text), _)) = events.next_if(|it| matches!(it.0, Event::Text(_)))
        {
            block += &text;
        }
        let line = page[..place.start].matches('\n').count();
        code += &"\n".repeat(line.saturating_sub(code.matches('\n').count()));

        let language = if let CodeBlockKind::Fenced(language) = &kind { &**language } else { "" };
        match language {
            "rust" => {
                code += &format!("mod line_{} {{ use super::*;\n{block}", line + 1);
                open_modules += 1;
            }
            "console" | "diff" | "ftl" | "glsl" | "js" | "json" | "sh" | "text" | "toml" => {}
            // This refuses `rust,ignore`, and any other way to keep Rust from the compiler.
            _ => {
                code += "compile_error!(\"mark this block `rust`, or as a language in build.rs\");"
            }
        }
    }
    code + &"}".repeat(open_modules)
}
