//! Brings the `[run]` table of an earlier release's record up to today's format. No other code
//! needs to know what those records left out.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::console;
use crate::error::{Result, printable, refuse};
use crate::input::{Commas, parse_axis};
use crate::output::files::Checksum;
use crate::output::run_record::{INPUTS, change_paths, relative_path};
use crate::output::words::list;
use crate::scenario::{Rules, Scenario};
use crate::study::bankroll::Bankroll;
use crate::study::house::House;
use crate::study::sweep::Sweep;

/// Upgrades the `options` of the record `file`, which is in the real folder `folder` and has `rules`.
pub(super) fn upgrade(
    options: &mut Table,
    rules: &Rules,
    file: &Path,
    folder: &Path,
) -> Result<()> {
    let has = |key: &str| options.contains_key(key);
    match options.get("command").and_then(Value::as_str) {
        // In 0.2.0, `takings` had no goal for ruin.
        Some("takings") => {
            options.entry("max_ruin").or_insert(House::DEFAULT.max_ruin.into());
        }
        // In 0.1.0, a report recorded no name, and the default purse even if it had raised that.
        Some("report") if !has("name") => {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            options.insert("name".into(), stem.trim_start_matches("run-").into());
            if options.get("purse").and_then(Value::as_integer)
                == Some(Bankroll::DEFAULT.purse as i64)
            {
                options.remove("purse");
            }
        }
        // In 0.1.0, a search did not record whether it varied the menu.
        Some("sweep") if has("edge") && !has("menu") && !has("prizes") => {
            options.insert("menu".into(), varies_the_menu(options, rules).unwrap_or(false).into());
        }
        _ => {}
    }
    if !options.contains_key(INPUTS) {
        find_files(options, folder)?;
    }
    Ok(())
}

/// `None` if the record's `vary` is at fault, which the sweep itself will report.
fn varies_the_menu(options: &Table, rules: &Rules) -> Option<bool> {
    let mut sweep = Sweep::new();
    for text in options.get("vary")?.as_array()? {
        let axis = parse_axis(text.as_str()?, Commas::Recorded).ok()?;
        sweep = sweep.vary(&axis.key, axis.values);
    }
    Some(sweep.grid(&Scenario::new(rules.clone())).ok()?.is_like_menu())
}

/// Makes each path relative to the `record`'s folder. Up to 0.2.0, paths were recorded as they were
/// typed, with no checksums.
fn find_files(options: &mut Table, record: &Path) -> Result<()> {
    let mut paths = Vec::new();
    change_paths(options, |path| {
        paths.push(path.to_owned());
        path.into()
    });
    if paths.is_empty() {
        return Ok(());
    }
    let folder = folder_of_run(record, &paths)?;
    let name = |path: &String| printable(&relative_path(&folder.join(path), Path::new(".")));
    console::warning(&format!(
        "This record has no checksums, so it cannot tell whether {} changed since.",
        list(&paths.iter().map(name).collect::<Vec<_>>())
    ));
    options.entry("chart_folder").or_insert(".".into());
    change_paths(options, |path| relative_path(&folder.join(path), record));
    Ok(())
}

/// Finds the folder in which the `paths` were typed. The candidates are the working folder, then the
/// folder `record` and its ancestors. The first that has all the paths is used, but if another has
/// them with different contents, the record is refused.
fn folder_of_run(record: &Path, paths: &[String]) -> Result<PathBuf> {
    let here = Path::new(".");
    let has_all = |folder: &&Path| paths.iter().all(|path| folder.join(path).exists());
    let mut folders = [here].into_iter().chain(record.ancestors()).filter(has_all);
    let first = folders.next().unwrap_or(here);
    for (other, path) in folders.flat_map(|other| paths.iter().map(move |path| (other, path))) {
        let [one, other] = [first, other].map(|folder| folder.join(path));
        if Checksum::of_file(&one) != Checksum::of_file(&other) {
            refuse!(
                "this record does not say whether it read {} or {}, and they differ; write the \
                 file's whole path in the record",
                relative_path(&one, here),
                relative_path(&other, here)
            );
        }
    }
    Ok(first.into())
}
