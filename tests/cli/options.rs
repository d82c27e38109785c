//! No option is ignored: wherever one is given, it changes the results or is refused.
//!
//! The commands, options and rule keys are read from the program, so a new one fails these tests
//! until it has a value to try here.

use std::collections::BTreeSet;

use crate::support::WorkDir;

/// A quick run of each command, in each of its modes.
const RUNS: &[&str] = &[
    "exact hand",
    "exact craps --set fee=1",
    "simulate hand --rounds 1k --seed 1",
    "simulate craps --set fee=1 --precision 9% --seed 1",
    "tune hand --set sides=6 --rounds 1k --seed 1",
    "tune craps --set fee=1 --precision 9% --seed 1",
    "sweep hand --set sides=6 --vary play_wager=1,3 --vary commission=0%,3%",
    "sweep craps --set fee=1 --vary rake=0%,3%",
    "sweep hand --prizes side --edge 1%..99% --odds 1,5,50",
    "sweep craps --set fee=1 --vary players=2,3 --rounds 1k --seed 1",
    "deal hand --set sides=6 --rounds 30 --seed 1",
    "deal craps --seed 1",
    "judge hand --hand 9,2",
    "judge hand --hand 9,2 --dealer 2,9 --board 3,12,8,6,4",
    "judge craps --rolls 5,7",
    "audit hand examples/bad-night.csv",
    "audit craps chat.log",
    "bankroll hand --set sides=6 --trials 100 --seed 1",
    "bankroll craps --trials 100 --seed 1",
    "takings hand --set sides=6 --set ties=dealer --bank 300 --trials 200 --nights 2 --seed 1",
    "takings hand --set sides=6 --antes 9 --bank 300 --trials 200 --nights 2 --seed 1",
    "takings craps --set fee=1 --antes 9,9 --bank 300 --trials 200 --nights 2 --seed 1",
    "limits hand --set sides=6 --set ties=dealer --trials 200 --nights 2 --seed 1",
    "limits hand --set sides=6 --set ties=dealer --crowd tavern --trials 200 --nights 2 --seed 1",
    "card hand --set sides=6 --set play_wager=4 --set dealer_shown=1",
    "card craps",
    "report hand --set sides=6 --set ties=dealer --players 2 --rounds 1k --trials 200 --nights 2 --seed 1",
    "report craps --set fee=1 --players 2 --precision 9% --trials 200 --nights 2 --seed 1",
];

/// The commands that study no game. `rerun` takes only the options that every study takes.
const OTHER_COMMANDS: [&str; 5] = ["rerun", "keys", "completions", "man", "help"];

/// A value for each option, which none of the runs has already.
const OPTIONS: &[&str] = &[
    "--ante 7",
    "--antes 7",
    "--antes 7,7",
    "--as-described",
    "--bank 700",
    "--betting martingale",
    "--board 1,5,7",
    "--chat",
    "--compare 'high > 3'",
    "--conditions 1",
    "--cost 7",
    "--crowd crowd.csv",
    "--currency Minas",
    "--dealer 5",
    "--edge 2%..9%",
    "--engine plain",
    "--folds 1%..99%",
    "--format json",
    "--goal 210",
    "--hand 5,5",
    "--lines 1",
    "--max-priced-out 90%",
    "--max-ruin 30%",
    "--max-std-dev 1",
    "--maximums 7",
    "--min-survival 30%",
    "--minimums 3",
    "--night-rounds 70",
    "--nights 3",
    "--odds 2,7",
    r"--pattern '(?<player>\w+) got (?<face>\d+)'",
    "--players 3",
    "--precision 2%",
    "--prizes bonus",
    "--purse 70",
    "--roll-off win",
    "--rolls 4",
    "--rounds 2k",
    "--seed 2",
    "--step 7",
    "--strategy 'high > 3'",
    "--took 7",
    "--trials 300",
    "--vary dice=roll12,2d6",
    "--wanted-max 7",
    "--whole-coins",
];

/// The options that have tests of their own, since they are not meant to change any result. `--set`
/// gives the rules, which the tests of each game vary.
const NOT_TRIED: [&str; 8] =
    ["--force", "--help", "--out", "--quiet", "--set", "--table", "--threads", "--verbose"];

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap()
}

/// The options that a command's help lists.
fn listed_options(dir: &WorkDir, command: &str) -> BTreeSet<String> {
    let help = dir.ok(&format!("{command} --help"));
    let lines = help.lines().filter(|line| line.starts_with("      --") || line.starts_with("  -"));
    let options = lines.map(|line| first_word(&line[6..]));
    options.filter(|option| !NOT_TRIED.contains(option)).map(String::from).collect()
}

/// `run` with `option` added, in place of any value that it had.
fn with_option(run: &str, option: &str) -> String {
    let name = first_word(option);
    let mut words: Vec<_> = run.split(' ').collect();
    if let Some(at) = words.iter().position(|&word| word == name) {
        words.drain(at..at + 2);
    }
    format!("{} {option}", words.join(" "))
}

/// What a run prints and writes, or `None` if it is refused. Its record is left out, because that
/// would repeat an option that was ignored.
fn results(dir: &WorkDir, run: &str) -> Option<(String, Vec<(String, String)>)> {
    let finished = dir.run(&format!("{run} --out out"));
    if finished.code == Some(2) {
        return None;
    }
    assert_eq!(finished.code, Some(0), "oddsmith {run}\n{}", finished.err);
    let mut files = dir.files("out");
    files.retain(|(name, _)| !name.starts_with("run") && name != ".oddsmith.toml");
    std::fs::remove_dir_all(dir.path("out")).unwrap();
    Some((finished.out, files))
}

#[test]
fn every_option_of_every_command_changes_the_results_or_is_refused() {
    let dir = WorkDir::with_copy_of("examples");
    dir.write("crowd.csv", "guest,per_night,purse,ante\nlocal,9,100,5\n");
    dir.write(
        "chat.log",
        dir.read("examples/chat.log") + "[23:59:59] [Render thread/INFO]: [CHAT] Ann got 7\n",
    );
    let help = dir.ok("--help");
    let commands = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = commands.take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        commands.filter(|line| !line.starts_with("   ")).map(first_word).collect();
    assert!(commands.contains(&"exact"));

    let mut ignored = BTreeSet::new();
    for command in commands.into_iter().filter(|command| !OTHER_COMMANDS.contains(command)) {
        let mut never_taken = listed_options(&dir, command);
        assert!(never_taken.contains("--format"), "{command}");
        for run in RUNS.iter().filter(|run| first_word(run) == command) {
            let plain = results(&dir, run).unwrap_or_else(|| panic!("{run} is refused"));
            // Every option is tried, since a command may take one that its help does not list.
            for option in OPTIONS {
                let Some(changed) = results(&dir, &with_option(run, option)) else { continue };
                let name = first_word(option);
                if changed == plain {
                    let game = first_word(&run[command.len()..]);
                    ignored.insert(format!("{command} {game} ignores {name}"));
                }
                never_taken.remove(name);
            }
        }
        assert!(never_taken.is_empty(), "no run of {command} takes {never_taken:?}");
    }
    assert_eq!(ignored, BTreeSet::new());
}

/// Two values of each rule key that is not a prize.
const VALUES: &[&str] = &[
    "sides=6,7",
    "selection=two-plus-three,best-five",
    "kickers=true,false",
    "low_straight=true,false",
    "ties=push,dealer",
    "play_wager=2,3",
    "raise_wager=0,4",
    "dealer_shown=0,2",
    "board_shown=0,3",
    "dealer_qualifies=pair,two-pair",
    "commission=1%,2%",
    "side_bet=0,1",
    "dice=roll12,2d6",
    "win=[7],[7,11]",
    "lose=[2],[2,3]",
    "start=roll-off,fixed",
    "rake=1%,30%",
    "rounding=down,up",
    "rake_cap=1,2",
    "fee=1,2",
    "min_ante=5,7",
    "max_ante=5,70",
    "ante=5,7",
];

#[test]
fn a_sweep_refuses_just_the_keys_that_would_give_equal_rows() {
    let dir = WorkDir::new();
    dir.write("hand.toml", "game = 'hand'\nsides = 8\nties = 'dealer'\nside.pair = 1");
    dir.write("fee.toml", "game = 'craps'\nfee = 1\nrake = '33%'");
    for (game, options, expected) in [
        ("hand.toml", "", &["min_ante", "max_ante", "ante"][..]),
        ("craps", "", &["start", "rounding", "rake_cap", "min_ante", "max_ante", "ante"]),
        ("fee.toml", "", &["start", "max_ante"]),
        ("fee.toml", "--ante 7", &["start", "min_ante", "max_ante", "ante"]),
    ] {
        dir.ok(&format!("exact {game} --out out"));
        let record = dir.read("out/run.toml");
        let keys = record.lines().skip(1).take_while(|line| !line.is_empty()).map(first_word);
        let mut refused = Vec::new();
        for key in keys.chain(["ante"]) {
            let values = match VALUES.iter().find(|it| it.starts_with(&format!("{key}="))) {
                Some(values) => values.to_string(),
                None if key.contains('.') => format!("{key}=2,3"),
                None => panic!("{key} has no values to try"),
            };
            let sweep = format!("sweep {game} {options} --vary '{values}'");
            if dir.run(&sweep).code == Some(2) {
                refused.push(key);
                continue;
            }
            let mut rows = dir.rows(&sweep);
            rows.iter_mut().for_each(|row| row.retain(|name, _| name != key && name != "changes"));
            assert_ne!(rows[0], rows[1], "{sweep}");
        }
        assert_eq!(refused, expected, "{game} {options}");
    }
    dir.fails(2, "sweep hand --vary min_ante=1..5", &["--vary", "every value of min_ante"]);
    let search = "sweep hand --prizes side --edge 1%..9%";
    dir.fails(
        2,
        &format!("{search} --set side.trips=3"),
        &["side.three-of-a-kind would be ignored"],
    );
    // One rule set in which a key has a part is enough.
    assert_eq!(dir.rows("sweep craps --vary fee=0,1 --vary min_ante=5,7").len(), 4);
    let fixed_ante = "sweep craps --set rake=10% --vary max_ante=5,6 --whole-coins";
    assert_eq!(dir.rows(fixed_ante).len(), 1);
}
