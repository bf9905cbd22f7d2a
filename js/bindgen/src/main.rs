//! `bindgen MODULE FOLDER` does what the command `wasm-bindgen` would. That takes minutes to install, and its version
//! must be the crate's.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] =
        Vec::from_iter(std::env::args_os().skip(1)).try_into().or(Err("give a module and a folder"))?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("bindings").web(true)?.typescript(true);
    // The package has the module's bytes in it, so no bundler must look for a file.
    bindgen.omit_default_module_path(true).reset_state_function(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
