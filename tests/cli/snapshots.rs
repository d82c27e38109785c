//! All that each command prints, and the header of each table that it writes.
//!
//! After changing the output on purpose, run `INSTA_UPDATE=always cargo test --test cli snapshots`,
//! and read the diff of `tests/cli/snapshots/`.

use std::fs;
use std::path::MAIN_SEPARATOR;
use std::sync::LazyLock;

use regex::Regex;

use crate::support::{WorkDir, assert_fits_80_columns, fair_rolls, project_path, sum_ten_csv};

/// Makes a test of each case. A case is the name of a snapshot, and the arguments of its command.
macro_rules! cases {
    ($($name:ident: $arguments:literal,)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        $(#[test]
        fn $name() {
            check(stringify!($name), $arguments);
        })*
    };
}

cases! {
    help: "--help",
    help_audit: "audit --help",
    help_bankroll: "bankroll --help",
    help_card: "card --help",
    help_completions: "completions --help",
    help_deal: "deal --help",
    help_exact: "exact --help",
    help_judge: "judge --help",
    help_keys: "keys --help",
    help_limits: "limits --help",
    help_man: "man --help",
    help_report: "report --help",
    help_rerun: "rerun --help",
    help_simulate: "simulate --help",
    help_sweep: "sweep --help",
    help_takings: "takings --help",
    help_tune: "tune --help",
    keys: "keys",

    exact_hand: "exact hand --out out",
    exact_hand_every_wager: "exact every-wager.toml --out out -v",
    exact_hand_optional_side_bet: "exact examples/raise-and-side-bet.toml",
    exact_hand_losing_side_bet: "exact hand --set side.pair=2",
    exact_hand_beaten_by_best_play: "exact hand --set play_wager=2 --strategy sum:10",
    exact_hand_always_folding: "exact hand --strategy sum:25",
    exact_hand_never_folding: "exact hand --strategy always",
    exact_hand_two_strategies: "exact hand --players 2 --strategy optimal --strategy sum:10",
    exact_craps: "exact craps --out out",
    exact_craps_raked_with_a_fixed_start: "exact craps --set dice=2d6 --set rake=2.5% --set start=fixed --players 4",
    exact_craps_in_whole_coins: "exact craps --set rake=5% --set rounding=down --set fee=1 --players 3 -v",
    exact_craps_at_a_large_table: "exact craps --players 100",
    exact_craps_as_csv: "exact craps --format csv",
    exact_craps_as_json: "exact craps --table chairs --format json",
    exact_craps_as_markdown: "exact craps --format markdown",
    exact_craps_one_table: "exact craps --table chairs",

    simulate_hand: "simulate hand --players 3 --rounds 10k --seed 1 --out out -v",
    simulate_hand_every_wager: "simulate every-wager.toml --rounds 10k --seed 1 --out out",
    simulate_hand_beaten_by_best_play: "simulate hand --set play_wager=2 --strategy sum:10 --rounds 1k --seed 1",
    simulate_hand_plain_engine: "simulate hand --engine plain --rounds 1k --seed 1",
    simulate_craps: "simulate craps --players 3 --rounds 10k --seed 1 --out out",
    simulate_craps_to_a_precision: "simulate craps --set rake=2% --precision 2% --seed 1",

    tune_hand: "tune hand --rounds 1k --seed 1 --out out",
    tune_hand_compared: "tune examples/double-wager.toml --compare always --compare optimal --compare chart.csv --rounds 1k --seed 1 --out out -v",
    tune_hand_always_folding: "tune hand --compare sum:25 --rounds 1 --seed 1",
    tune_hand_with_a_raise: "tune examples/double-wager.toml --set raise_wager=4 --set sides=6 --compare 'always; raise always' --rounds 10k --seed 1 --out out -v",
    tune_hand_with_the_dealer_shown: "tune examples/open-dealer.toml --compare sum:10 --rounds 10k --seed 1 --out out -v",
    tune_hand_with_the_largest_die: "tune hand --set sides=20 --set play_wager=3 --set ties=dealer --rounds 1k --seed 1",
    tune_craps_four_players: "tune craps --players 4 --set start=fixed --rounds 1k --seed 1",
    tune_craps: "tune craps --rounds 1k --seed 1 --out out -v",

    sweep_hand_grid: "sweep hand --vary raise_wager=0,3 --vary ties=dealer,push --out out -v",
    sweep_hand_grid_over_a_rule_file: "sweep examples/double-wager.toml --vary ties=push,player",
    sweep_hand_grid_with_a_side_bet: "sweep hand --set ties=dealer --set side.five-aces=1 --set side_bet=1 --vary raise_wager=0,3",
    sweep_hand_search: "sweep hand --edge 2%..4% --out out",
    sweep_hand_search_none_safe: "sweep hand --edge 2%..4% --strategy sum:8",
    sweep_hand_search_some_safe: "sweep hand --edge 3% --strategy sum:6",
    sweep_hand_search_nearest: "sweep hand --vary commission=1%..5% --edge 2.6%",
    sweep_craps_simulated: "sweep craps --vary players=2..4 --rounds 100k --seed 1 --out out -v",
    sweep_hand_simulated: "sweep hand --vary strategy=sum:2..12..5 --rounds 100k --seed 1 --out out",
    sweep_craps_grid: "sweep craps --vary players=2,3 --vary 'win=[7],[7,11]' --out out",
    sweep_craps_whole_coins: "sweep craps --players 4 --edge 9%..10% --set rake=5% --whole-coins -v",
    sweep_craps_many_alike: "sweep craps --players 4 --edge 2%..6% --whole-coins",
    sweep_craps_search_unchanged: "sweep craps --edge 0%",
    sweep_craps_search_none_found: "sweep craps --edge 50%..60%",
    sweep_prizes_side: "sweep hand --prizes side --edge 3%..6% --max-std-dev 5 --out out",
    sweep_prizes_side_none_found: "sweep hand --prizes side --edge 3%..6% --max-std-dev 0.1",
    sweep_prizes_side_unsafe_game: "sweep hand --prizes side --odds 1,5,50 --edge 1%..99% --set raise_wager=3",
    sweep_prizes_pays: "sweep hand --prizes pays --set ties=dealer --odds 2,5,100 --edge 1%..3% --out out -v",
    sweep_prizes_bonus_nine_wide: "sweep hand --prizes bonus --odds 20,25,30,40,50,100,200,500,1000 --edge -1e9%..0% --out out",

    deal_hand: "deal hand --antes 2,5 --strategy sum:9 --rounds 3 --seed 1 --out out",
    deal_hand_every_wager: "deal every-wager.toml --set sides=6 --set ties=roll-off --set dealer_shown=1 --set dealer_qualifies=two-pair --players 3 --rounds 4 --seed 1",
    deal_craps: "deal craps --set rake=5% --players 3 --rounds 25 --seed 1 --out out",
    deal_craps_long_game: "deal craps --set win=[] --players 9 --rounds 1 --seed 1",

    judge_hand: "judge hand --hand 11,9 --hand 11,5 --dealer 4,4 --board 3,12,8,6,4 --out out",
    judge_hand_folds_and_antes: "judge hand --hand 7,1:fold --hand 2,6:fold --hand 11,9 --hand 11,5:play --antes 2,1,3,2 --dealer 4,4 --board 3,12,8,6,4",
    judge_hand_roll_offs: "judge hand --set raise_wager=3 --hand 2,9:raise --hand 9,2 --hand 2,9 --hand 11,2 --dealer 9,2 --board 3,12,8,6,4 --roll-off win,lose",
    judge_hand_dealer_does_not_qualify: "judge hand --set dealer_qualifies=pair --hand 1,2 --antes 5 --dealer 4,11 --board 3,12,8,6,10",
    judge_hand_every_wager: "judge every-wager.toml --hand 4,4 --hand 11,2 --dealer 8,3 --board 4,12,8,6,9 --out out",
    judge_hand_advice: "judge hand --set play_wager=2 --hand 2,1 --hand 12,12",
    judge_hand_advice_to_raise: "judge examples/raise-and-side-bet.toml --hand 12,12 --hand 4,4:fold --board 3,4",
    judge_craps_won_by_a_roll: "judge craps --players 3 --rolls 5,1,12,7 --out out",
    judge_craps_in_coins: "judge craps --set rake=5% --set rounding=up --ante 15 --rolls 4,7",
    judge_craps_last_one_left: "judge craps --rolls 2",
    judge_craps_unfinished: "judge craps --players 3 --rolls 2",

    audit_sheet: "audit hand examples/published-round.csv --out out",
    audit_sheet_of_a_bad_night: "audit examples/house.toml examples/bad-night.csv --out out",
    audit_sheet_with_replayed_luck: "audit examples/raise-and-side-bet.toml examples/bad-night.csv --set commission=3.33%",
    audit_sheet_with_parts_passed_over: "audit hand untidy.csv",
    audit_sheet_with_an_ante_over_the_limit: "audit hand high-ante.csv",
    audit_sheets_of_two_nights: "audit hand friday.csv saturday.csv --set ties=dealer --out out -v",
    audit_list_clear: "audit hand fair.csv --out out",
    audit_list_flagged: "audit craps loaded.csv",
    audit_list_of_a_smaller_die: "audit hand d6.txt",
    audit_list_and_its_copy: "audit craps fair.csv copy.csv",
    audit_tally_flagged: "audit hand wolf.csv --out out",
    audit_chat_with_a_typed_roll: "audit craps typed.log",
    audit_chat_with_unread_rolls: "audit hand ranked.log",
    audit_chat_with_no_rolls: "audit hand other.log",
    audit_chat_with_no_rolls_as_csv: "audit hand other.log --format csv",
    audit_chat_in_two_files: "audit craps earlier.log examples/chat.log",
    audit_craps_turns: "audit craps turns.log --out out",

    bankroll_hand_simulated: "bankroll hand --set ties=dealer --betting martingale --trials 5k --seed 1",
    bankroll_hand_every_system: "bankroll hand --goal 300 --betting flat --betting martingale --betting paroli --betting dalembert --betting fraction:2% --trials 200 --seed 1",
    bankroll_hand_best_plan: "bankroll hand --set ties=dealer --purse 50 --goal 200 --betting best --trials 1k --seed 1 --out out -v",
    bankroll_hand_goal_out_of_reach: "bankroll hand --betting best --goal 900 --night-rounds 2 --trials 9 --seed 1",
    bankroll_hand_barely_possible: "bankroll hand --purse 240 --goal 480 --trials 10 --seed 1",
    bankroll_hand_just_impossible: "bankroll hand --purse 242 --goal 483 --trials 10 --seed 1",
    bankroll_hand_rare_nights: "bankroll hand --set ties=dealer --set max_ante=1B --purse 1B --betting martingale --seed 2",
    bankroll_hand_rare_nights_with_no_edge: "bankroll hand --set max_ante=1B --betting fraction:50% --trials 5k --seed 1",
    bankroll_hand_beaten_by_best_play: "bankroll hand --set play_wager=2 --strategy sum:10 --trials 99 --seed 1",
    bankroll_hand_every_wager: "bankroll every-wager.toml --night-rounds 9 --purse 20 --trials 1k --seed 1",
    bankroll_craps_by_default: "bankroll craps --seed 1 --out out",
    bankroll_craps_sure_to_win: "bankroll craps --set start=fixed --set lose=[] --set win=2,3,4,5,6,7,8,9,10,11,12 --goal 300 --trials 10 --seed 1",

    takings_hand_party: "takings hand --set ties=dealer --set min_ante=6 --crowd examples/party.csv --night-rounds 15 --nights 1 --cost 0 --trials 2000 --seed 1",
    takings_hand_crowd: "takings hand --set ties=dealer --took 0 --nights 3 --trials 100 --seed 1 --out out -v",
    takings_hand_crowd_with_no_edge: "takings hand --set min_ante=4 --set max_ante=20 --trials 100 --seed 1",
    takings_hand_crowd_best_night: "takings hand --crowd tavern --players 4 --took 100000 --trials 20 --seed 1",
    takings_hand_crowd_nobody_sits: "takings hand --crowd poor.csv --cost 0 --nights 3 --trials 100 --seed 1",
    takings_hand_optional_side_bet: "takings examples/raise-and-side-bet.toml --nights 1 --trials 100 --seed 1",
    takings_hand_antes_bad_night: "takings hand --set ties=dealer --antes 10,10,10,10 --took -900 --trials 100 --seed 1 --out out",
    takings_hand_antes_good_night: "takings hand --set ties=dealer --antes 10,10,10 --took 7199 --nights 2 --trials 10 --seed 1",
    takings_hand_antes_best_night: "takings hand --set ties=dealer --antes 10,10,10 --took 7200 --nights 2 --trials 10 --seed 1",
    takings_hand_antes_impossible_night: "takings hand --set ties=dealer --antes 10,10,10 --took -7201 --nights 2 --trials 10 --seed 1",
    takings_craps_crowd: "takings craps --set rake=5% --nights 3 --trials 100 --seed 1 --out out",
    takings_craps_antes: "takings craps --set rake=5% --antes 10,10 --took 120 --trials 10 --seed 1",

    limits_hand: "limits hand --set ties=dealer --players 4 --trials 100 --seed 1 --out out",
    limits_hand_no_edge: "limits hand --trials 100 --seed 1",
    limits_hand_purse_too_small: "limits hand --set ties=dealer --players 4 --purse 100 --trials 100 --seed 1",
    limits_hand_bank_too_small: "limits hand --set ties=dealer --players 4 --bank 1000 --trials 100 --seed 1",
    limits_hand_sure_ruin: "limits hand --set ties=dealer --players 3 --bank 0 --cost 1M --nights 2 --trials 10 --seed 1",
    limits_hand_no_risk_allowed: "limits hand --set ties=dealer --max-ruin 0 --nights 2 --trials 100 --seed 1",
    limits_hand_parts_of_a_coin: "limits hand --set commission=3% --players 4 --trials 3k --seed 1 -v",
    limits_hand_in_steps: "limits hand --set commission=3% --players 4 --step 50 --bank 100k --purse 5k --trials 3k --seed 1",
    limits_hand_counting_on_mistakes: "limits hand --set ties=dealer --strategy sum:10 --players 2 --as-described --nights 2 --trials 100 --seed 1",
    limits_hand_optional_side_bet: "limits examples/raise-and-side-bet.toml --nights 1 --trials 100 --seed 1",
    limits_hand_beaten_by_best_play: "limits hand --set ties=dealer --set raise_wager=3 --strategy sum:10 --players 4 --nights 2 --trials 100 --seed 1",
    limits_hand_beaten_on_the_side_bet: "limits hand --set ties=dealer --set side.pair=5 --players 4 --nights 2 --trials 100 --seed 1",
    limits_craps: "limits craps --set rake=5% --players 4 --trials 100 --seed 1 --out out",
    limits_craps_cost_never_covered: "limits craps --set rake=0.01% --night-rounds 5 --cost 1,000,001 --seed 1",
    limits_crowd_hand: "limits hand --set ties=dealer --crowd tavern --minimums 4,5 --maximums 20,100 --nights 10 --trials 500 --seed 1 --out out -v",
    limits_crowd_hand_too_close_to_call: "limits hand --set ties=dealer --crowd tavern --minimums 4 --maximums 20 --nights 3 --trials 20 --seed 1",
    limits_crowd_hand_nobody_sits: "limits hand --set ties=dealer --crowd poor.csv --cost 0 --nights 3 --trials 100 --seed 1",
    limits_crowd_hand_beaten_by_best_play: "limits hand --set ties=dealer --set raise_wager=3 --crowd tavern --minimums 4 --maximums 10,20 --trials 20 --seed 1",
    limits_crowd_hand_beaten_on_the_side_bet: "limits hand --set ties=dealer --set side.pair=5 --crowd tavern --minimums 4 --maximums 10,20 --trials 20 --seed 1",
    limits_crowd_craps_no_edge: "limits craps --crowd tavern --nights 3 --trials 100 --seed 1 --out out",
    limits_crowd_craps_next_pair_earns_less: "limits craps --set rake=10% --crowd tavern --cost 0 --min-survival 0 --minimums 5,20 --maximums 100 --trials 200 --seed 1",
    limits_crowd_craps_many_priced_out: "limits craps --set rake=5% --crowd tavern --cost 0 --min-survival 0 --max-priced-out 70% --minimums 10 --maximums 10 --nights 1 --trials 100 --seed 1",

    card_hand: "card hand --out out",
    card_hand_with_folds: "card hand --set play_wager=3 --set ties=dealer",
    card_hand_every_wager: "card hand --set sides=7 --set play_wager=3 --set raise_wager=4 --set ties=dealer --set pays.straight=3:2 --set pays.pair=0 --set bonus.five-aces=50 --set side.full-house=6 --set side_bet=2 --set commission=2.5% --set dealer_qualifies=pair --players 4 --currency Minas",
    card_hand_as_chat: "card examples/raise-and-side-bet.toml --chat",
    card_hand_as_markdown: "card examples/double-wager.toml --format markdown",
    card_hand_with_dice_shown: "card hand --set sides=6 --set dealer_shown=1 --set board_shown=2 --set play_wager=3",
    card_craps_in_whole_coins: "card craps --set rake=5% --set rounding=nearest --set fee=1 --players 4",
    card_craps: "card craps --out out",
    card_craps_as_chat: "card craps --set dice=2d6 --set rake=2.5% --set start=fixed --chat",
    card_craps_sure_to_win: "card craps --set lose=[] --set win=2,3,4,5,6,7,8,9,10,11,12 --players 2",

    report: "report --rounds 2k --trials 200 --nights 3 --seed 1 --out out",
    report_hand_with_limits_to_post: "report examples/house.toml --players 7 --max-ruin 10% --rounds 1k --trials 200 --nights 3 --seed 1",
    report_hand_every_wager: "report every-wager.toml --players 1 --rounds 1k --trials 50 --nights 1 --night-rounds 5 --seed 1 --out out",
    report_craps_with_a_crowd: "report craps --set rake=5% --crowd rich.csv --players 3 --night-rounds 5 --rounds 2k --trials 200 --nights 3 --seed 1",
    report_changed_rules: "report --set play_wager=2 --set rake=3% --players 2 --rounds 2k --trials 50 --nights 1 --seed 1 -v",
    report_craps_change_falls_short: "report craps --step 100 --players 7 --rounds 100 --trials 50 --nights 1 --seed 1",
    report_craps_no_limits_in_steps: "report craps --step 100 --set rake=4% --players 7 --rounds 100 --trials 50 --nights 1 --seed 1",
    report_craps_default_crowd_does_not_fit: "report craps --set rake=5% --night-rounds 5 --players 7 --rounds 100 --trials 50 --nights 1 --seed 1",
    report_hand_nearest_change: "report hand --set sides=6 --set ties=player --players 7 --rounds 100 --trials 50 --nights 1 --seed 1",
    report_hand_no_change_will_do: "report hand --set sides=6 --set pays.two-pair=9 --players 7 --rounds 100 --trials 50 --nights 1 --seed 1",
    report_hand_beaten_on_the_side_bet: "report hand --set sides=6 --set ties=dealer --set side.two-pair=9 --players 7 --rounds 100 --trials 50 --nights 1 --seed 1",

    rerun: "rerun recorded.toml --out out",
    rerun_with_a_changed_input: "rerun changed.toml",
}

#[test]
fn every_snapshot_has_a_case() {
    for file in fs::read_dir(project_path("tests/cli/snapshots")).unwrap() {
        let file = file.unwrap().file_name().into_string().unwrap();
        assert!(file.strip_suffix(".snap").is_none_or(|name| NAMES.contains(&name)), "{file}");
    }
}

/// Runs a command, and compares all that it prints and writes with the snapshot `name`.
fn check(name: &str, arguments: &str) {
    let dir = WorkDir::with_copy_of("examples");
    for word in arguments.split(' ') {
        write_input(&dir, word);
    }
    let finished = dir.run(arguments);
    assert_eq!(finished.code, Some(0), "oddsmith {arguments}\n{}", finished.err);
    if !arguments.contains("--format") && !arguments.contains("--chat") {
        assert_fits_80_columns(&finished.out);
    }
    let may_run_long = ["--help", "--format", "--table", " -v", "card", "keys", "judge", "deal "];
    if !may_run_long.iter().any(|word| arguments.contains(word)) {
        assert!(finished.out.lines().count() <= 30, "over one screen:\n{}", finished.out);
    }

    let mut parts = vec![("standard error".into(), without_timing(&finished.err))];
    if dir.path("out").exists() {
        parts.extend(describe_files(&dir.files("out")));
    }
    let mut text = format!("$ oddsmith {arguments}\n{}", finished.out);
    for (title, part) in parts.iter().filter(|(_, part)| !part.is_empty()) {
        text += &format!("\n===== {title} =====\n{part}");
    }
    let text = text.replace(&format!("\"{}\"", env!("CARGO_PKG_VERSION")), "[version]");
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

/// Standard error without what differs between machines: the speed, and the separator in paths.
fn without_timing(notes: &str) -> String {
    static TIMING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[0-9.,]+ s \([0-9.,M]+ a second\)").unwrap());
    TIMING.replace(notes, "[time]").replace(MAIN_SEPARATOR, "/")
}

/// What a snapshot holds of the `files` in an output folder, as parts with titles: the header of
/// each table, the names of the other files, and the words of each page.
fn describe_files(files: &[(String, String)]) -> Vec<(String, String)> {
    let (mut tables, mut others, mut pages) = (String::new(), String::new(), Vec::new());
    for (name, text) in files {
        match name.strip_suffix(".csv") {
            Some(table) => tables += &format!("{table}: {}\n", text.lines().next().unwrap()),
            None => others += &format!("{name}\n"),
        }
        if name.ends_with(".md") {
            pages.push((name.clone(), text.clone()));
        } else if name.ends_with(".html") {
            pages.push((name.clone(), words_of(text)));
        }
    }
    [vec![("tables".into(), tables), ("other files".into(), others)], pages].concat()
}

/// The words of a web page, without its style, plots or tags. Each paragraph or row is a line.
fn words_of(page: &str) -> String {
    let mut text = page.replace(env!("CARGO_PKG_VERSION"), "[version]");
    for (markup, stands_for) in [
        (r"(?s)<style.*?</style>|<svg.*?</svg>", ""),
        (r"</t[dh]><t[dh]( [^>]*)?>", " | "),
        (r"</(title|h[1-6]|p|li|tr|a|dd|dt|summary|caption|figcaption)>", "\n"),
        (r"<[^>]*>", ""),
    ] {
        text = Regex::new(markup).unwrap().replace_all(&text, stands_for).into_owned();
    }
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| format!("{line}\n")).collect()
}

/// Writes the input file called `name`. Does nothing if `name` is some other argument.
fn write_input(dir: &WorkDir, name: &str) {
    const CHAT: &str = "[20:00:00] [Render thread/INFO]: [System] [CHAT]";
    const SHEET: &str = "round,player,ante,hand,action,dealer,board";
    let (wins, loses) = ("12 12,play,2 5,12 9 7 3 1", "2 4,play,2 5,12 9 7 3 1");
    let roll = |who: &str, face: u8| format!("{CHAT} {who} has rolled a {face} out of 12");
    let tally = |counts: &[u32]| {
        let row = |(face, count)| format!("{face},{},{count}\n", counts.len());
        format!("face,sides,count\n{}", (1..).zip(counts).map(row).collect::<String>())
    };
    let text = match name {
        "every-wager.toml" => "game = 'hand'\nties = 'dealer'\nraise_wager = 3\n\
             commission = '10%'\nbonus.trips = 1.5\nside.trips = 4\nside.five-aces = 1000\n\
             side_bet = 2\n"
            .into(),
        "chart.csv" => sum_ten_csv(),
        "poor.csv" => "guest,per_night,purse,ante\npauper,3,1,1\nghost,0,100,1\n".into(),
        "rich.csv" => "guest,per_night,purse,ante\nrich,5,1M,1000\n".into(),

        "untidy.csv" => format!(
            "{SHEET},paid,tip\n#1,Ann,2,7 1,fold,2 9,3 12 8 6 4,-2,1\n#1,Bob,2,9 2,play,,,4\n\
             # Bob left\n,,,,,,,-2\n"
        ),
        "high-ante.csv" => format!("{SHEET},paid\n1,Ann,101,7 1,fold,,,-101\n"),
        "friday.csv" => format!("{SHEET}\n1,Ann,4,{loses}\n2,Ann,2,{loses}\n3,Ann,9,{wins}\n"),
        "saturday.csv" => {
            format!("{SHEET}\n4,Ann,5,1 2,fold,,\n4,Bob,3,11 9,fold,,\n5,Ann,6,{wins}\n")
        }

        "fair.csv" | "copy.csv" => {
            "player,face\n".to_owned() + &fair_rolls(300, 12, |_, face| format!("Ann,{face}"))
        }
        "loaded.csv" => {
            let row = |at, face| format!("Bob,{}", if at % 3 == 0 { 7 } else { face });
            "player,face\n".to_owned() + &fair_rolls(120, 12, row)
        }
        "d6.txt" => fair_rolls(100, 6, |_, face| face.to_string()),
        "wolf.csv" => tally(&[3246, 3449, 2897, 2841, 3635, 3932]),

        "ranked.log" => fair_rolls(200, 12, |at, face| roll(["Ann", "[VIP] Bob"][at % 2], face)),
        "other.log" => "Ann throws 7 on a d12\n".into(),
        "earlier.log" => {
            dir.read("examples/chat.log").lines().take(30).collect::<Vec<_>>().join("\n")
        }
        "typed.log" => format!(
            "[19:59:00] [Render thread/INFO]: Reloading resources\n{}\n{}\n\
             {CHAT} old bram rolled (2+2) = 4 from 2d6\n",
            roll("Old Bram", 0),
            roll("<Agnes> Agnes", 7)
        ),
        "turns.log" => {
            let game = [("Ann", 5), ("Bob", 2), ("Bob", 7), ("Ann", 6), ("Ann", 11), ("Cy", 4)];
            game.map(|(who, face)| roll(who, face) + "\n").concat().repeat(5)
        }

        "recorded.toml" => {
            dir.ok("simulate craps --set rake=2% --rounds 1k --seed 1 --out first");
            dir.read("first/run.toml")
        }
        "changed.toml" => {
            dir.write("rolls.csv", "face\n7\n");
            dir.ok("audit hand rolls.csv --out .");
            dir.write("rolls.csv", "face\n7\n8\n");
            dir.read("run.toml")
        }
        _ => return,
    };
    dir.write(name, text);
}
