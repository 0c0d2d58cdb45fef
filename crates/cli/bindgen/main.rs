//! wasm-bindgen, for the command lines that `greenroom` gives it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<_> = std::env::args_os().collect();
    let [_, input, _out_dir_flag, out_dir, ..] = &args[..] else {
        return Err("usage: wasm-bindgen FILE --out-dir DIR".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(input)
        .web(true)?
        .out_name("game")
        .omit_default_module_path(false)
        .remove_name_section(args.iter().any(|arg| arg == "--remove-name-section"))
        .generate(out_dir)?;
    Ok(())
}
