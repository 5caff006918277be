//! One libFuzzer program for all targets. `FUZZ_TARGET` names the one to run, and `FUZZ_CORPUS` the
//! folder for its seeds. Without them, it lists the targets.
#![no_main]

mod targets;

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use targets::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        std::process::exit(i32::from(!name.is_empty()))
    })
});

/// A seed is a file or folder of the checkout, or else the input itself.
fn plant_seeds() {
    let seeds = TARGET.seeds;
    let Some(corpus) = env::var_os("FUZZ_CORPUS") else { return };
    let inputs = seeds.iter().flat_map(|seed| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(seed);
        match path.read_dir() {
            Ok(files) => files.flatten().flat_map(|file| fs::read(file.path())).collect(),
            Err(_) => vec![fs::read(path).unwrap_or_else(|_| seed.as_bytes().to_vec())],
        }
    });
    for (number, input) in inputs.enumerate() {
        let path = Path::new(&corpus).join(format!("seed-{number}"));
        fs::write(path, input).expect("the corpus can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |bytes: &[u8]| {
    let _refusal = (TARGET.run)(bytes).map_err(|error| error.to_string());
});
