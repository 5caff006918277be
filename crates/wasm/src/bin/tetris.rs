minolab_wasm::export_room!(minolab_wasm::rooms::Tetris);
