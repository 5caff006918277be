//! Run once at build time, in Node, to make the pages' types.

fn main() {}

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn schemas() -> String {
    minolab_wasm::schemas().to_string()
}
