//! Made-up records of real play, for `audit` to read.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Writes so many lines into the benchmarks' own folder, packed if the name ends in `.gz`.
/// A line that comes out empty is left out.
pub(crate) fn write(name: &str, lines: u64, line: impl Fn(u64, &mut Roll) -> String) {
    write_with_seed(name, 1, lines, line);
}

/// Writes a `folder` with a file for each of so many `nights`, each with dice of its own.
pub(crate) fn write_nights(
    folder: &str,
    nights: u64,
    lines: u64,
    line: fn(u64, &mut Roll) -> String,
) {
    std::fs::create_dir_all(Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder)).unwrap();
    for night in 0..nights {
        write_with_seed(&format!("{folder}/{night:04}.txt"), night, lines, line);
    }
}

fn write_with_seed(name: &str, seed: u64, lines: u64, line: impl Fn(u64, &mut Roll) -> String) {
    let file = File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)).unwrap();
    let mut file = BufWriter::new(match name.ends_with(".gz") {
        true => Box::new(GzEncoder::new(file, Compression::fast())) as Box<dyn Write>,
        false => Box::new(file),
    });
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    for number in 0..lines {
        let line = line(number, &mut |sides| generator.random_range(1..=sides));
        if !line.is_empty() {
            writeln!(file, "{line}").unwrap();
        }
    }
}

pub(crate) type Roll<'a> = dyn FnMut(u32) -> u32 + 'a;

const CHAT: &str = "[20:01:10] [Render thread/INFO]: [System] [CHAT]";

/// Every line is a roll, which is the slowest kind.
pub(crate) fn chat(_: u64, roll: &mut Roll) -> String {
    format!("{CHAT} Player {}§7 has rolled a §7§l§n{}§7 out of §7§l§n12.", roll(100), roll(12))
}

/// The same four players roll in turn from eight o'clock, about every 20 seconds.
pub(crate) fn nightly_chat(number: u64, roll: &mut Roll) -> String {
    let time = 20 * number + u64::from(roll(19));
    let stamp = format!("[{}:{:02}:{:02}]", 20 + time / 3600, time / 60 % 60, time % 60);
    format!("{stamp}{} Player {} rolled {} (1-12)", &CHAT[stamp.len()..], number % 4, roll(12))
}

/// One of three players' logs of the same rolls, two seconds apart. Each lacks a tenth of the lines,
/// and has a clock of its own.
pub(crate) fn copy_of_chat(copy: u32, number: u64, roll: &mut Roll) -> String {
    let (line, lacked_by) = (chat(number, roll), roll(10));
    let time = 2 * number + 3607 * u64::from(copy);
    let stamp = format!("[{:02}:{:02}:{:02}]", time / 3600 % 24, time / 60 % 60, time % 60);
    if lacked_by == copy { String::new() } else { stamp.clone() + &line[stamp.len()..] }
}

/// An `.ods` workbook of a few hundred bytes, whose one cell is merged over the whole sheet.
pub(crate) fn write_huge_merged_range(name: &str) {
    let file = File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)).unwrap();
    let mut archive = zip::ZipWriter::new(file);
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(
        archive,
        "<office:spreadsheet><table:table><table:table-row><table:table-cell \
         table:number-rows-spanned='1048576' table:number-columns-spanned='16384'><text:p>7</text:p>\
         </table:table-cell></table:table-row></table:table></office:spreadsheet>"
    )
    .unwrap();
    archive.finish().unwrap();
}

pub(crate) fn other_chat(_: u64, roll: &mut Roll) -> String {
    format!("{CHAT} §bPlayer_{}§7:{}", roll(100), roll(12))
}

/// A new player on every line.
pub(crate) fn throng(number: u64, _: &mut Roll) -> String {
    format!("{CHAT} Player {number} rolled 1 (1-12)")
}

pub(crate) fn megabyte(_: u64, _: &mut Roll) -> String {
    " ".repeat(1_000_000)
}

pub(crate) fn two_megabytes(_: u64, _: &mut Roll) -> String {
    " ".repeat(2_000_000)
}

/// Four seats a round, each at any ante up to 100.
pub(crate) fn sheet(number: u64, roll: &mut Roll) -> String {
    let Some(row) = number.checked_sub(1) else {
        return "round,player,ante,hand,action,dealer,board,roll_off".into();
    };
    let (round, seat, ante) = (row / 4 + 1, row % 4, roll(100));
    let action = if roll(10) == 1 { "fold" } else { "play" };
    let mut dice = |many| (0..many).map(|_| roll(12).to_string()).collect::<Vec<_>>().join(" ");
    let [hand, dealer, board] = if seat == 0 { [2, 2, 5] } else { [2, 0, 0] }.map(&mut dice);
    format!("{round},Seat {seat},{ante},{hand},{action},{dealer},{board},win")
}
