//! `audit` on records as real tools write them, and on a folder of several nights.

use crate::support::{
    WorkDir, assert_says, column, fair_rolls, number, on_one_line, parse_csv, project_path,
};

const CHAT: &str = "[20:00:00] [Render thread/INFO]: [System] [CHAT]";

/// A line for each face from 1 up, which `row` makes from the face and its count.
fn tally(counts: &[u32], row: impl Fn(u32, u32) -> String) -> String {
    (1..).zip(counts).map(|(face, &count)| row(face, count) + "\n").collect()
}

/// Sums up an audit: for each die, its roller, its size, its number of rolls, and `!` if flagged.
fn audited_dice(dir: &WorkDir, arguments: &str) -> String {
    let rows = dir.rows(&format!("audit craps {arguments}"));
    let dice = rows.chunks(4).map(|tests| {
        let flag = if column(tests, "flagged").contains(&"true") { "!" } else { "" };
        format!("{} d{} {}{flag}", tests[0]["player"], tests[0]["sides"], tests[3]["samples"])
    });
    dice.collect::<Vec<_>>().join(", ")
}

#[test]
fn each_kind_of_record_gives_its_rolls_and_only_its_true_flags() {
    let own_server = fair_rolls(40, 12, |at, face| match at % 2 {
        0 => format!("{CHAT} §7Ann§3 has rolled a §7{face}§3 out of §712"),
        _ => format!(
            "{CHAT} §7Cato§3 has rolled a §7{}§3 out of §71d12",
            [7, 11][usize::from(face % 2)]
        ),
    });
    let dated = fair_rolls(80, 12, |at, face| {
        let (half, face) = (["PM", "AM"][at / 40], if at % 2 == 0 { 12 } else { face });
        format!("(03/08/2025 11:{:02}:05 {half}) Ann has rolled a {face} out of 12", at % 40)
    });
    let folded = fair_rolls(200, 12, |at, face| match at % 2 {
        0 => format!("Ann has rolled a {} out of 12", face.min(11)),
        _ => "Ann has rolled a 12 out of 12 (2)".into(),
    });
    let name_once = fair_rolls(50, 12, |at, face| match at {
        0 => format!("player,face\nAnn,{face}"),
        1..20 => format!(",{face}"),
        _ => format!("{},7", if at == 20 { "Bram" } else { "" }),
    });
    let four_dice = [4, 6, 8, 12].map(|sides| {
        tally(&vec![120 / sides; sides as usize], |face, count| format!("d{sides},{face},{count}"))
    });
    let heavy_12 = [[14; 11].as_slice(), &[86]].concat();
    // No face is off by more than 2.5 standard deviations, but chi-square is 60.
    let uneven = [
        179, 121, 175, 125, 174, 126, 172, 128, 171, 129, 170, 130, 170, 130, 169, 131, 165, 135,
        160, 140,
    ];
    let dir = WorkDir::new();
    for (record, found) in [
        (own_server, "Ann d12 20, Cato d12 20!"),
        (dated, "Ann d12 80!"),
        (folded, "Ann d12 300!"),
        (name_once, "Ann d12 20, Bram d12 30!"),
        (
            format!("die,face,count\n{}", four_dice.concat()),
            "table d4 120, table d6 120, table d8 120, table d12 120",
        ),
        (
            format!(
                "Face,Expected,Observed\n{}",
                tally(&heavy_12, |face, count| format!("{face},20,{count}"))
            ),
            "table d12 240!",
        ),
        (
            format!(
                "sides,face,count\n{}",
                tally(&uneven, |face, count| format!("20,{face},{count}"))
            ),
            "table d20 3000!",
        ),
    ] {
        dir.write("record.txt", &record);
        assert_eq!(audited_dice(&dir, "record.txt"), found, "{record}");
    }
}

#[test]
fn lists_are_always_added_together() {
    let dir = WorkDir::new();
    dir.write(
        "ann.csv",
        format!("player,face\n{}", fair_rolls(600, 12, |at, _| format!("Ann,{}", 1 + at / 50))),
    );
    dir.write("bob.csv", format!("player,face\n{}", "Bob,7\n".repeat(40)));
    dir.write("copy.csv", dir.read("ann.csv"));
    assert_eq!(audited_dice(&dir, "ann.csv bob.csv copy.csv"), "Ann d12 1200, Bob d12 40!");
}

#[test]
fn the_manuals_patterns_read_the_exports_that_they_are_for() {
    let manual = std::fs::read_to_string(project_path("docs/records.md")).unwrap();
    let option = |file: &str| {
        let line = manual.lines().find(|line| line.contains(&format!("{file} --pattern"))).unwrap();
        format!("{file} {}", &line[line.find("--pattern").unwrap()..])
    };
    let (dir, name) = (WorkDir::new(), |at: usize| ["Ann", "Old Bram"][at % 2]);
    dir.write(
        "foundry.txt",
        fair_rolls(24, 12, |at, face| {
            format!(
                "[1/30/2026, 8:{at:02}:07 PM] {}\n{face}\n1d12 = {face} = {face}\n---------",
                name(at)
            )
        }),
    );
    dir.write("discord.txt", fair_rolls(12, 12, |at, face| {
        let (name, sum) = (name(at), face + 3);
        format!("[12/27/2026 8:{at:02} PM] Bot\n{name} Request: `[2d12]` Roll: `[{face}, 3]` Result: `{sum}`\n")
    }));
    for file in ["foundry.txt", "discord.txt"] {
        assert_says(&dir.ok(&format!("audit craps {file}")), &["were not read"]);
        assert_eq!(
            audited_dice(&dir, &option(file)).replace('!', ""),
            "Ann d12 12, Old Bram d12 12"
        );
        assert!(dir.ok(&format!("audit craps {}", option(file))).starts_with("With 24 rolls read"));
    }
}

#[test]
fn what_was_not_read_is_counted_first_and_clears_nothing() {
    let dir = WorkDir::with_copy_of("examples");
    let ranked = fair_rolls(200, 12, |at, face| {
        format!("{CHAT} {} has rolled a {face} out of 12", ["Ann", "[VIP] Bob"][at % 2])
    });
    let commented = dir.read("examples/bad-night.csv").replacen("\n1,Bram", "\n# 1,Bram", 1);
    for (record, start, says) in [
        (ranked, "100 lines that look like rolls or hands were not read", "--pattern"),
        (commented, "1 line that looks like a roll or a hand was not read", "line 3"),
        (
            fair_rolls(100, 6, |_, face| face.to_string()),
            "100 rolls were not tested",
            "nothing above 6 came up",
        ),
    ] {
        dir.write("record.txt", record);
        let text = on_one_line(&dir.ok("audit examples/house.toml record.txt"));
        assert!(text.starts_with(start), "{text}");
        assert!(text.contains(says), "{text}");
        assert!(!text.contains("no die looks unfair"), "{text}");
        assert!(!text.contains("unlikely to be fair"), "{text}");
        assert_says(&dir.run("audit examples/house.toml record.txt --format csv").err, &[start]);
    }
}

#[test]
fn a_result_column_alone_is_read_but_gets_no_verdict() {
    let dir = WorkDir::new();
    let winnings = fair_rolls(200, 4, |_, at| format!("Ann,{}", [1, 2, 5, 10][at as usize - 1]));
    let fair = fair_rolls(200, 12, |_, face| format!("Ann,{face}"));
    for rows in [&winnings, &fair] {
        dir.write("book.csv", format!("Name,Result\n{rows}"));
        let text = on_one_line(&dir.ok("audit craps book.csv"));
        let first = "In book.csv, the column `Result` may not be dice, so it gets no verdict; if it \
                     is, call it `roll`. With 200 rolls read, no die is judged.";
        assert!(text.starts_with(first), "{text}");
        assert!(!text.contains("no flag"), "{text}");
        assert_eq!(audited_dice(&dir, "book.csv"), "Ann d12 200");
    }
    for header in ["Name,Roll", "Name,Dice result"] {
        dir.write("rolls.csv", format!("{header}\n{winnings}"));
        assert_eq!(audited_dice(&dir, "rolls.csv"), "Ann d12 200!");
    }
    dir.write("rolls.csv", format!("Name,Result,Die\n{}", winnings.replace('\n', ",d12\n")));
    assert_eq!(audited_dice(&dir, "rolls.csv"), "Ann d12 200!");
    dir.write("book.csv", format!("Name,Result\n{winnings}"));
    dir.write("rolls.csv", format!("Name,Roll\n{fair}"));
    assert_eq!(audited_dice(&dir, "book.csv rolls.csv"), "Ann d12 200");
}

#[test]
fn payments_are_read_beside_a_currency_and_refused_under_another_meaning() {
    let dir = WorkDir::new();
    let audit = |heading: &str, [won, lost, folded]: [&str; 3]| {
        let rounds = (1..=3).map(|round| {
            format!("{round},Ann,5,12 12,play,2 5,12 9 7 3 1,{won}\n{round},Bram,3,2 4,play,,,{lost}\n{round},Cy,1,3 1,fold,,,{folded}\n")
        });
        dir.write(
            "night.csv",
            format!(
                "round,name,ante,hand,action,dealer,board,{heading}\n{}",
                rounds.collect::<String>()
            ),
        );
        "audit hand night.csv"
    };
    for (heading, payments) in [
        ("paid", ["10 minas", "-6 Minas", "-1 mina"]),
        ("paid", ["$10.00", "-$6.00", "($1.00)"]),
        ("paid", ["+10g", "-6g", "-1 g."]),
        ("Paid (€)", ["10", "€ -6", "-1 €"]),
    ] {
        assert_says(
            &dir.ok(audit(heading, payments)),
            &["The house lost 9 coins", "Every payment was right"],
        );
    }
    for (payments, cause) in [
        (["20", "0", "0"], "stakes included"),
        (["-10", "6", "1"], "the house's net"),
        (["10", "6", "1"], "losses without a minus"),
        (["10", "0", "0"], "0 for a loss"),
        (["0", "0", "0"], "nothing but zeros"),
    ] {
        dir.fails(2, audit("paid", payments), &[cause]);
    }
}

#[test]
fn turns_count_who_rolled_again_and_flag_nobody() {
    let dir = WorkDir::new();
    let roll = |name, face, sides| format!("{CHAT} {name} has rolled a {face} out of {sides}\n");
    let game = [
        roll("Ann", 1, 12),
        roll("Ann", 5, 12),
        roll("Bob", 2, 12),
        roll("Bob", 7, 12),
        roll("Bob", 4, 6),
        roll("Ann", 6, 12),
        roll("[VIP] Cy", 6, 12),
        roll("Ann", 11, 12),
    ];
    dir.write("five.log", game.concat().repeat(5));
    dir.write("four.log", game.concat().repeat(4));
    assert_eq!(
        dir.ok("audit craps five.log --table turns --format csv"),
        "player,rolls,wins,outs,again_after_pass,again_after_out,again_after_win\n\
         Ann,20,5,0,0,0,4\nBob,10,5,5,0,5,0\n"
    );
    assert_says(&dir.ok("audit craps five.log"), &["Bob rolled again when the turn should"]);
    assert!(!dir.ok("audit craps four.log").contains("rolled again"));
    dir.write("pass.log", roll("Ann", 5, 12).repeat(2));
    assert_says(&dir.ok("audit craps pass.log"), &["Ann rolled again when the turn"]);
    dir.fails(2, "audit craps five.log --set dice=2d6 --table turns", &["unknown table"]);
}

#[test]
fn a_folder_of_nights_gives_a_crowd_that_limits_can_take() {
    let (dir, header) = (WorkDir::new(), "round,player,ante,hand,action,dealer,board\n");
    let (wins, loses) = ("12 12,play,2 5,12 9 7 3 1", "2 4,play,2 5,12 9 7 3 1");
    dir.write("week/1.csv", format!("{header}1,Ann,4,{loses}\n2,Ann,2,{loses}\n3,Ann,9,{wins}\n"));
    dir.write(
        "week/2.csv",
        format!("{header}4,Ann,5,1 2,fold,,\n4,#Bob,3,11 9,fold,,\n5,Ann,6,{wins}\n"),
    );
    dir.write("week/.DS_Store", [0, 1, 0, 1]);
    dir.fails(2, "audit hand week --out week/", &["would be taken for records"]);
    dir.ok("audit hand week --set ties=dealer --out seen");
    assert_eq!(
        dir.read("seen/crowd.csv"),
        "guest,per_night,purse,ante,top_ante,rounds,strategy\n\
         Ann,1,192,5,9,3,sum:4\nplayer #Bob,0.5,63,3,3,1,sum:21\n"
    );
    let nights = parse_csv(&dir.read("seen/nights.csv"));
    assert_eq!(
        [column(&nights, "night"), column(&nights, "take")],
        [["1.csv", "2.csv"], ["-6", "-4"]]
    );
    let alone = dir.rows("audit hand week/2.csv --set ties=dealer --table accounts").pop().unwrap();
    assert_eq!(nights[1]["luck_at_or_below"], alone["luck_at_or_below"]);
    let guests = dir.rows("takings hand --crowd seen/crowd.csv --trials 10 --table guests");
    assert_eq!(column(&guests, "guest"), ["Ann", "player #Bob"]);

    std::fs::remove_file(dir.path("week/2.csv")).unwrap();
    assert!(dir.ok("rerun seen/run.toml").starts_with("2.csv has changed"));
    dir.write("rolls.csv", "face\n7\n");
    dir.ok("audit hand rolls.csv --out seen");
    assert!(!dir.path("seen/hand-take.svg").exists());
}

#[test]
fn past_100_players_the_rarest_are_one_kind_of_guest() {
    let dir = WorkDir::new();
    let rows = (0..130)
        .chain(40..130)
        .enumerate()
        .map(|(round, player)| format!("{round},P{player},2,1 2,fold,,\n"));
    dir.write(
        "night.csv",
        format!("round,player,ante,hand,action,dealer,board\n{}", rows.collect::<String>()),
    );
    let crowd = dir.rows("audit hand night.csv --table crowd");
    assert_eq!(
        (crowd.len(), &*crowd[99]["guest"], number(&crowd[99], "per_night")),
        (100, "31 others", 31.0)
    );
    assert!(column(&crowd, "guest").contains(&"P129"));
}
