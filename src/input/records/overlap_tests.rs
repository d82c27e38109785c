//! Tests that a night which is recorded in several files counts once, and that different nights
//! which only look alike all count. All seeds are fixed.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::engine::Stream;
use crate::error::Result;
use crate::scenario::Rules;
use crate::study::audit::{Audit, Audited, Records, TestedDie};

fn audit(rules: Rules, files: &[String]) -> Result<Audited> {
    let mut records = Records::new(rules);
    files.iter().try_for_each(|file| records.read_bytes(file.as_bytes(), None))?;
    Audit::new(1).run(&records)
}

/// Lists each die's faces and findings, in order of name.
fn dice(audited: &Audited) -> Vec<String> {
    let die = |it: &TestedDie| format!("{} {:?} {:?}", it.player(), it.faces(), it.findings());
    let mut dice: Vec<_> = audited.dice().iter().map(die).collect();
    dice.sort();
    dice
}

fn rolls(audited: &Audited) -> usize {
    audited.dice().iter().map(|die| die.rolls() as usize).sum()
}

/// The time in seconds, the player and the face of each roll.
type NightRolls = Vec<(u32, u32, u32)>;

/// Makes a random night whose rolls are `gaps` seconds apart. It starts at 23:50, so that it runs
/// past midnight.
fn night(stream: &mut Stream, rolls: u32, gaps: Range<u32>) -> NightRolls {
    let (players, mut time) = (stream.random_range(1..=5), 85_800);
    let roll = |turn| {
        time += stream.random_range(gaps.clone());
        (time, turn % players, stream.random_range(1..=12))
    };
    (0..rolls).map(roll).collect()
}

fn log(rolls: &[(u32, u32, u32)], mut stamp: impl FnMut(u32) -> String) -> String {
    let line = |&(time, player, face): &(u32, u32, u32)| {
        format!("{}P{player} has rolled a {face} out of 12\n", stamp(time))
    };
    rolls.iter().map(line).collect()
}

fn client(time: u32) -> String {
    let (hours, minutes, seconds) = (time / 3600 % 24, time / 60 % 60, time % 60);
    format!("[{hours:02}:{minutes:02}:{seconds:02}] [Render thread/INFO]: [CHAT] ")
}

/// Returns three copies of `night` that each miss a roll with probability `lost`, and their union.
fn copies(night: &NightRolls, lost: f64, stream: &mut Stream) -> ([NightRolls; 3], NightRolls) {
    let kept: Vec<[bool; 3]> =
        night.iter().map(|_| [(); 3].map(|()| !stream.random_bool(lost))).collect();
    let those = |is_kept: &dyn Fn(&[bool; 3]) -> bool| -> NightRolls {
        night.iter().zip(&kept).filter(|(_, kept)| is_kept(kept)).map(|(&roll, _)| roll).collect()
    };
    ([0, 1, 2].map(|copy| those(&|kept| kept[copy])), those(&|kept| kept.contains(&true)))
}

#[test]
fn logs_that_each_lack_some_lines_give_the_tables_of_all_their_lines() {
    for seed in 0..60 {
        let stream = &mut Stream::seed_from_u64(seed);
        let night = night(stream, 200, 1..20);
        let (copies, all) = copies(&night, [0.05, 0.2, 0.5][seed as usize % 3], stream);
        let merged = audit(Rules::craps(), &copies.map(|copy| log(&copy, client))).unwrap();
        let clean = audit(Rules::craps(), &[log(&all, client)]).unwrap();
        assert_eq!(dice(&merged), dice(&clean), "{seed}");
        assert!(clean.turns().iter().all(|turns| merged.turns().contains(turns)), "{seed}");
    }
}

#[test]
fn a_log_that_is_cut_into_overlapping_parts_gives_the_tables_of_the_whole() {
    for seed in 0..60 {
        let stream = &mut Stream::seed_from_u64(seed);
        // Some run for days.
        let night = night(stream, 300, if seed % 4 == 0 { 1..3000 } else { 1..20 });
        let (cut, shared) = (stream.random_range(50..200), [1, 2, 7, 40][seed as usize / 4 % 4]);
        let mut parts = [&night[..cut + shared], &night[cut..]].map(|part| log(part, client));
        parts.rotate_left(seed as usize % 2);
        let clean = audit(Rules::craps(), &[log(&night, client)]).unwrap();
        assert_eq!(dice(&audit(Rules::craps(), &parts).unwrap()), dice(&clean), "{seed}");
    }
}

/// Each log's clock is out by some seconds or hours, and each line may come a second late.
#[test]
fn logs_whose_clocks_differ_count_each_roll_once_to_within_four_rolls() {
    for seed in 0..60 {
        let stream = &mut Stream::seed_from_u64(seed);
        let (rolls_made, lost) = [(200, 0.1), (200, 0.4), (30, 0.15)][seed as usize % 3];
        let night = night(stream, rolls_made, 2..20);
        let (copies, all) = copies(&night, lost, stream);
        let logs = copies.map(|copy| {
            let out_by = stream.random_range(0..30) + 3600 * stream.random_range(0..3);
            log(&copy, |time| client(time + out_by + stream.random_range(0..=1)))
        });
        let counted = rolls(&audit(Rules::craps(), &logs).unwrap());
        assert!(counted.abs_diff(all.len()) <= 4, "{seed}: {counted} of {}", all.len());
    }
}

/// Writes a time stamp. By `kind`, it is to the second, to the minute, always the same, or absent.
fn stamp(kind: u64, time: u32) -> String {
    match kind % 4 {
        0 => client(time),
        1 => format!("[{}:{:02}] ", time / 3600 % 24, time / 60 % 60),
        2 => client(0),
        _ => String::new(),
    }
}

#[test]
fn at_most_one_fair_night_in_100_is_flagged_through_three_players_logs() {
    const NIGHTS: u64 = 400;
    let is_flagged = |seed: u64| {
        let stream = &mut Stream::seed_from_u64(seed);
        let night = night(stream, 300, 0..10);
        let (copies, _) = copies(&night, stream.random_range(0.0..0.3), stream);
        match audit(Rules::craps(), &copies.map(|copy| log(&copy, |time| stamp(seed, time)))) {
            Ok(audited) => Some(audited.dice().iter().any(TestedDie::is_flagged)),
            Err(error) => {
                assert!(
                    !seed.is_multiple_of(4) && error.to_string().starts_with("file and file hold"),
                    "{seed}"
                );
                None
            }
        }
    };
    let audited: Vec<bool> = (0..NIGHTS).into_par_iter().filter_map(is_flagged).collect();
    let flagged = audited.iter().filter(|&&it| it).count();
    println!("{flagged} flagged of {} audited; the rest of {NIGHTS} were refused", audited.len());
    assert!(100 * flagged <= audited.len());
}

#[test]
fn other_nights_are_added_whole_though_their_stamps_are_the_same() {
    for seed in 0..200 {
        let stream = &mut Stream::seed_from_u64(seed);
        let gaps = if seed % 8 < 4 { 7..8 } else { 0..20 };
        let logs =
            [(); 3].map(|()| log(&night(stream, 100, gaps.clone()), |time| stamp(seed, time)));
        assert_eq!(audit(Rules::craps(), &logs).as_ref().map(rolls), Ok(300), "{seed}");
    }
}

#[test]
fn untimed_chat_that_shares_lines_is_refused_and_so_is_a_copy_under_another_date() {
    let night = night(&mut Stream::seed_from_u64(1), 200, 1..20);
    let pasted = |part| log(part, |_| String::new());
    let dated = |date| log(&night[..50], |time| format!("{date} {}", &client(time)[..11]));
    for files in [
        [pasted(&night[..104]), pasted(&night[100..])],
        [pasted(&night[80..120]), log(&night, client)],
        [dated("2026-03-01"), dated("2026-03-08")],
    ] {
        let error = audit(Rules::craps(), &files).unwrap_err().to_string();
        assert!(error.contains("their times do not tell which"), "{error}");
    }
}

/// Puts 30 `other` nights before the first of two `files`, and 30 between them, so that only the
/// index can bring the two together.
fn far_apart([first, second]: [String; 2], mut other: impl FnMut() -> String) -> Vec<String> {
    let mut files: Vec<_> = (0..60).map(|_| other()).collect();
    files.insert(30, first);
    files.push(second);
    files
}

#[test]
fn logs_that_overlap_are_found_among_many_others() {
    (0..24).into_par_iter().for_each(|seed| {
        let stream = &mut Stream::seed_from_u64(seed);
        let gaps = if seed % 12 == 0 { 7..8 } else { 2..20 };
        let whole = night(stream, 300, gaps.clone());
        let ([one, other, _], _) = copies(&whole, 0.4, stream);
        let files = match seed % 6 {
            0 => [log(&one, client), log(&other, client)],
            1 => [log(&one, client), log(&other, |time| client(time + 3607))],
            2 => [log(&whole[..151], client), log(&whole[150..], client)],
            3 => [log(&whole[150..], client), log(&whole[..153], client)],
            4 => [log(&whole, client), log(&whole[140..160], client)],
            _ => [log(&whole[140..160], client), log(&whole, client)],
        };
        let alone = rolls(&audit(Rules::craps(), &files).unwrap());
        assert!(alone <= 300, "{seed}");
        let files = far_apart(files, || log(&night(stream, 100, gaps.clone()), client));
        assert_eq!(rolls(&audit(Rules::craps(), &files).unwrap()), alone + 6000, "{seed}");
    });
}

#[test]
fn a_log_of_many_nights_is_merged_with_each_of_them() {
    let whole = night(&mut Stream::seed_from_u64(1), 2000, 2..20);
    let mut files: Vec<_> = whole.chunks(100).map(|part| log(part, client)).collect();
    files.push(log(&whole, client));
    assert_eq!(rolls(&audit(Rules::craps(), &files).unwrap()), 2000);
    files.rotate_right(1);
    assert_eq!(rolls(&audit(Rules::craps(), &files).unwrap()), 2000);
}

#[test]
fn sheets_that_overlap_are_found_among_many_others() {
    let stream = &mut Stream::seed_from_u64(1);
    let night = rounds(stream, 30, 2);
    let mut read = |files| {
        let (mut records, mut files) = (
            Records::new(house()),
            far_apart(files, || sheet(&rounds(stream, 20, 2), 1)).into_iter(),
        );
        files.try_for_each(|file| records.read_bytes(file.as_bytes(), None))?;
        Result::Ok(records.sources.iter().map(|source| source.rounds.len()).sum::<usize>())
    };
    for files in [
        [sheet(&night[..11], 1), sheet(&night[10..], 11)],
        [sheet(&night[..15], 1), sheet(&night[10..], 1)],
        [sheet(&night, 1), sheet(&night[12..16], 13)],
    ] {
        assert_eq!(read(files), Ok(1230));
    }
    let faces = night[5..].iter().flat_map(|rows| rows[1].split(',').nth(2).unwrap().split(' '));
    let chat: String = faces.map(|face| format!("P1 rolled {face} (1d12)\n")).collect();
    assert!(read([sheet(&night, 1), chat]).unwrap_err().to_string().contains("in two forms"));
}

const HEADER: &str = "round,player,ante,hand,action,dealer,board\n";

/// Makes the rows of random rounds, without their labels. A round in which everyone folds has no
/// board.
fn rounds(stream: &mut Stream, rounds: usize, seats: usize) -> Vec<Vec<String>> {
    let round = |_| {
        let folds: Vec<_> = (0..seats).map(|_| stream.random_bool(0.3)).collect();
        let mut dice = |many| {
            (0..many).map(|_| stream.random_range(1..=12).to_string()).collect::<Vec<_>>().join(" ")
        };
        let shared =
            if folds.contains(&false) { format!("{},{}", dice(2), dice(5)) } else { ",".into() };
        let action = |folds| if folds { "fold" } else { "play" };
        (0..seats)
            .map(|at| format!("P{at},{},{},{},{shared}", at + 2, dice(2), action(folds[at])))
            .collect()
    };
    (0..rounds).map(round).collect()
}

fn sheet(rounds: &[Vec<String>], first_label: usize) -> String {
    let rows = rounds.iter().zip(first_label..);
    let rows =
        rows.flat_map(|(rows, label)| rows.iter().map(move |row| format!("{label},{row}\n")));
    HEADER.to_owned() + &rows.collect::<String>()
}

fn house() -> Rules {
    Rules::hand().changed("ties=dealer")
}

#[test]
fn a_sheet_that_is_cut_into_overlapping_parts_gives_the_books_of_the_whole() {
    (0..20).into_par_iter().for_each(|seed| {
        let stream = &mut Stream::seed_from_u64(seed);
        let night = rounds(stream, 30, 1 + seed as usize % 4);
        let is_renumbered = seed % 5 == 0;
        let (cut, shared) = (
            stream.random_range(5..15),
            stream.random_range(1..8) + 5 * usize::from(is_renumbered),
        );
        let mut early = night[..cut + shared].to_vec();
        // The first part may stop in the middle of a round.
        early[cut + shared - 1].truncate(stream.random_range(1..=7));
        let mut parts =
            [sheet(&early, 1), sheet(&night[cut..], if is_renumbered { 1 } else { cut + 1 })];
        parts.rotate_left(usize::from(!is_renumbered && seed % 2 == 0));
        let [merged, clean] =
            [&parts[..], &[sheet(&night, 1)]].map(|files| audit(house(), files).unwrap());
        assert_eq!(merged.accounts(), clean.accounts(), "{seed}");
        assert_eq!(dice(&merged), dice(&clean), "{seed}");
    });
}

#[test]
fn two_scribes_who_each_miss_rounds_and_number_on_give_the_books_of_all_that_they_wrote() {
    (0..12).into_par_iter().for_each(|seed| {
        let stream = &mut Stream::seed_from_u64(seed);
        let night = rounds(stream, 30, 1 + seed as usize % 3);
        let missed_by: Vec<_> = night.iter().map(|_| stream.random_range(0..8)).collect();
        let written = |scribe| {
            let kept = night.iter().zip(&missed_by).filter(|(_, by)| **by != scribe);
            sheet(&kept.map(|(round, _)| round.clone()).collect::<Vec<_>>(), 1)
        };
        let [merged, clean] = [&[written(0), written(1)][..], &[sheet(&night, 1)]]
            .map(|files| audit(house(), files).unwrap());
        assert_eq!(merged.accounts().last(), clean.accounts().last(), "{seed}");
    });
}

#[test]
fn a_round_is_joined_from_its_seats_and_stays_in_its_own_night() {
    let night = rounds(&mut Stream::seed_from_u64(1), 20, 2);
    let seat =
        |at: usize| sheet(&night.iter().map(|rows| vec![rows[at].clone()]).collect::<Vec<_>>(), 1);
    let whole = audit(house(), &[sheet(&night, 1)]).unwrap();
    assert_eq!(audit(house(), &[seat(0), seat(1)]).unwrap().accounts(), whole.accounts());
    let week =
        audit(house(), &[sheet(&night, 1), sheet(&night[..8], 1), sheet(&night[8..], 9)]).unwrap();
    assert!(week.nights().iter().map(|night| night.rounds).eq([8, 12]));
}

#[test]
fn nights_that_each_start_from_round_1_are_added_whole() {
    let stream = &mut Stream::seed_from_u64(1);
    let nights: Vec<_> = (0..60).map(|_| sheet(&rounds(stream, 20, 1), 1)).collect();
    let audited = audit(house(), &nights).unwrap();
    assert_eq!((audited.accounts()[0].rounds, audited.nights().len()), (1200, 60));
}

#[test]
fn copies_that_disagree_are_refused_and_so_is_a_log_of_the_hands_on_a_sheet() {
    let night = rounds(&mut Stream::seed_from_u64(1), 30, 2);
    let other_ante = sheet(&night[10..], 11).replacen("P0,2", "P0,9", 1);
    let error = audit(house(), &[sheet(&night[..13], 1), other_ante]).unwrap_err();
    assert!(error.to_string().contains("differ in round `11`, on lines 22 and 2"), "{error}");

    let faces = night[5..].iter().flat_map(|rows| rows[1].split(',').nth(2).unwrap().split(' '));
    let chat: String = faces.map(|face| format!("P1 rolled {face} (1d12)\n")).collect();
    let error = audit(house(), &[sheet(&night, 1), chat]).unwrap_err();
    assert!(error.to_string().contains("in two forms"), "{error}");
}

#[test]
fn a_crowd_that_is_fitted_to_flat_bettors_has_their_antes_and_strategies() {
    type Plays = fn(u8, u8) -> bool;
    let players: [(u64, &str, Plays); 4] = [
        (5, "optimal", |low, high| low > 1 || !(2..=4).contains(&high)),
        (20, "always", |_, _| true),
        (2, "sum:10", |low, high| low + high >= 10),
        (7, "high:8", |_, high| high >= 8),
    ];
    (0..4).into_par_iter().for_each(|seed| {
        let stream = &mut Stream::seed_from_u64(seed);
        let night = |night: usize| {
            let mut rows = HEADER.to_owned();
            // The last player comes every other night.
            for (round, at) in
                (0..100).flat_map(|round| (0..4 - night % 2).map(move |at| (round, at)))
            {
                let [one, other] = [(); 2].map(|()| stream.random_range(1..=12u8));
                let (ante, _, plays) = players[at];
                let action = if plays(one.min(other), one.max(other)) { "play" } else { "fold" };
                rows += &format!(
                    "{round},P{at},{ante},{one} {other},{action},{} 2,3 5 7 9 11\n",
                    night + 1
                );
            }
            rows
        };
        let nights: Vec<_> = (0..4).map(night).collect();
        let audited = audit(house().changed("play_wager=2"), &nights).unwrap();
        let guests = &audited.crowd().unwrap().guests;
        let fitted = guests
            .iter()
            .map(|it| (it.ante, it.strategy.as_ref().unwrap().name(), it.per_night, it.rounds));
        let true_ones = players.iter().zip([1.0, 1.0, 1.0, 0.5]);
        assert!(
            fitted.eq(true_ones.map(|(it, per_night)| (it.0, it.1.into(), per_night, Some(100)))),
            "{seed}"
        );
    });
}
