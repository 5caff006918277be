//! Lists the compressed files under `site/`, which `cargo xtask web` builds, for `include!`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // Naming `site` would run this on every build for as long as that folder is missing.
    println!("cargo::rerun-if-changed=.");
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets it"));
    let (site, mut rows) = (folder("CARGO_MANIFEST_DIR").join("site"), String::new());
    if site.is_dir() {
        list(&site, "", &mut rows)?;
    }
    fs::write(folder("OUT_DIR").join("site.rs"), format!("&[\n{rows}]"))
}

fn list(folder: &Path, prefix: &str, rows: &mut String) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            list(&path, &format!("{name}/"), rows)?;
        } else if let Some(name) = name.strip_suffix(".gz") {
            let brotli = path.with_extension("br");
            let _ =
                writeln!(rows, "({name:?}, include_bytes!({path:?}), include_bytes!({brotli:?})),");
        }
    }
    Ok(())
}
