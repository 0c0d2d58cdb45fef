//! Sorts a module's functions by name, and drops the names. wasm-bindgen leaves them in order of
//! size, which keeps like code further apart than gzip can see.

use std::convert::Infallible;

use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode, utils},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

pub(super) fn by_name(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut module = Module::new();
    Order::of(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Order {
    /// The module's own functions in their new order, counted without the imports.
    own: Vec<usize>,
    /// The new index of each function. The imports come first, and stay.
    indices: Vec<u32>,
}

impl Order {
    fn of(wasm: &[u8]) -> Result<Self, Error> {
        let (mut imports, mut names) = (0, Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imports += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(own) => names = vec![""; imports + own.count() as usize],
                Payload::CustomSection(section) => read_names(&section, &mut names)?,
                _ => {}
            }
        }
        let mut own: Vec<_> = (0..names.len().saturating_sub(imports)).collect();
        own.sort_by_key(|nth| names[imports + nth]);
        let mut indices: Vec<_> = (0..).take(imports + own.len()).collect();
        for (new, old) in (imports as u32..).zip(&own) {
            indices[imports + old] = new;
        }
        Ok(Self { own, indices })
    }

    fn sorted<T: Clone>(
        &self,
        items: impl IntoIterator<Item = wasmparser::Result<T>>,
    ) -> Result<Vec<T>, Error> {
        let items: Vec<T> = items.into_iter().collect::<Result<_, _>>()?;
        Ok(self.own.iter().filter_map(|&nth| items.get(nth).cloned()).collect())
    }
}

fn read_names<'a>(section: &CustomSectionReader<'a>, names: &mut [&'a str]) -> Result<(), Error> {
    let KnownCustom::Name(subsections) = section.as_known() else { return Ok(()) };
    for subsection in subsections {
        let Name::Function(namings) = subsection? else { continue };
        for naming in namings {
            let naming = naming?;
            names.get_mut(naming.index as usize).into_iter().for_each(|it| *it = naming.name);
        }
    }
    Ok(())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices.get(old as usize).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        self.sorted(section)?.into_iter().for_each(|signature| _ = functions.function(signature));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        self.sorted(section)?.into_iter().try_for_each(|body| self.parse_function_body(code, body))
    }

    fn parse_custom_section(
        &mut self,
        module: &mut Module,
        section: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        match section.as_known() {
            KnownCustom::Name(_) => Ok(()),
            _ => utils::parse_custom_section(self, module, section),
        }
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        EntityType, ExportKind, ExportSection, Function, ImportSection, NameMap, NameSection,
        TypeSection,
    };

    use super::*;

    /// Function 0 is imported. Each of the others has a signature, and calls one function.
    fn module(functions: [(u32, u32); 3], exported: u32) -> Module {
        let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
        (0..3).for_each(|_| types.ty().function([], []));
        imports.import("page", "log", EntityType::Function(0));
        let (mut signatures, mut code) = (FunctionSection::new(), CodeSection::new());
        for (signature, callee) in functions {
            let mut body = Function::new([]);
            body.instructions().call(callee).end();
            signatures.function(signature);
            code.function(&body);
        }
        let (mut exports, mut module) = (ExportSection::new(), Module::new());
        exports.export("main", ExportKind::Func, exported);
        module.section(&types).section(&imports).section(&signatures);
        module.section(&exports).section(&code);
        module
    }

    #[test]
    fn signatures_calls_and_exports_follow_their_functions() {
        let (mut names, mut section) = (NameMap::new(), NameSection::new());
        (0..).zip(["z", "c", "a", "b"]).for_each(|(index, name)| names.append(index, name));
        section.functions(&names);
        let mut named = module([(0, 2), (1, 3), (2, 0)], 1);
        named.section(&section);

        let sorted = module([(1, 2), (2, 0), (0, 1)], 3).finish();
        assert_eq!(by_name(named.as_slice()).unwrap(), sorted);
        assert_eq!(by_name(&sorted).unwrap(), sorted);
    }
}
