//! Run once at build time, in Node, to make the pages' types and their list of commands.

fn main() {}

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn schemas() -> String {
    minolab_wasm::schemas().to_string()
}

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn definitions() -> String {
    let (commands, schemas) = (minolab::job::commands(), minolab::job::schemas());
    serde_json::json!({"commands": commands, "schemas": schemas}).to_string()
}
