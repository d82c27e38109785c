//! Tests of reading chat, as clients log it and as people paste it, and of reading lists of rolls.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::message::Pattern;
use crate::scenario::Rules;
use crate::study::audit::{Audit, Records};

fn read(bytes: &[u8], pattern: Option<&str>) -> Result<Records, String> {
    let (mut records, pattern) = (Records::new(Rules::craps()), pattern.map(Pattern::parse));
    let read = pattern.transpose().and_then(|pattern| records.read_bytes(bytes, pattern.as_ref()));
    read.map(|()| records).map_err(|error| error.to_string())
}

/// Audits `bytes`, and lists each die with its faces, and then each reason for skipping lines.
fn found(bytes: &[u8], pattern: Option<&str>) -> String {
    let records = read(bytes, pattern).unwrap();
    let audited = Audit::new(1).run(&records).unwrap();
    let dice = audited.dice().iter().map(|die| {
        let faces = die.faces().into_iter().flat_map(|(face, times)| vec![face; times as usize]);
        format!("{} d{} {:?}", die.player(), die.sides(), faces.collect::<Vec<_>>())
    });
    let skipped =
        records.sources[0].skipped.iter().map(|(why, it)| format!("{why:?} {:?}", it.first_lines));
    dice.chain(skipped).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_roll_is_read_behind_any_clients_tags() {
    for lead in [
        "",
        "  ",
        "[CHAT] ",
        "[20:01:10] ",
        "20:01 ",
        "[8:01 PM] ",
        "<20:01> ",
        "2026-03-01 20:01:10 ",
        "2026-03-01T20:01:10Z ",
        "(03/08/2025 11:20:05 PM) ",
        "12/27 20:00:00.123  ",
        "Sat, Mar 8, 2025 at 8:01 p.m. - ",
        "[2026-03-01] [20:01] ",
        "Sun Mar  1 20:01:10 2026 ",
        "20:01 EST ",
        "[20:01:10] [Render thread/INFO]: [System] [CHAT] ",
        "[20:01:10] [main/INFO]: (Minecraft) [CHAT] [20:01] [Dice] ",
        "[01Mar2026 20:01:10.123] [Render thread/INFO] [net.minecraft.ChatComponent/]: [CHAT] ",
    ] {
        for (message, rolled) in [
            ("§b2nd §fMate§7 has rolled a §l§n7§7 out of §x§f§f§0§0§0§012.", "d12 [7]"),
            ("2nd Mate has rolled an 11 out of 12!", "d12 [11]"),
            ("2nd Mate has rolled a 7 out of 1d12", "d12 [7]"),
            ("2nd Mate has rolled a 7 out of D12.", "d12 [7]"),
            ("2nd Mate rolls 6 (1-12)", "d12 [6]"),
            ("2nd Mate rolled 6 (from 1 to 12)", "d12 [6]"),
            ("2nd Mate rolled 1d12: 6 = 6", "d12 [6]"),
            ("2nd Mate rolled 2d12: [7, 3] = 10", "d12 [3, 7]"),
            ("2nd Mate has rolled a 7 out of 12 (2)", "d12 [7, 7]"),
            ("2nd Mate has rolled a 7 out of 12. [x3]", "d12 [7, 7, 7]"),
            ("2nd Mate rolled 4 (1d6)", "d6 [4]"),
            ("2nd Mate rolled 0 (1-20)", "d20 [0]"),
            ("2nd Mate rolled (4 + 3) = 7 from 2d6", "d6 [3, 4]"),
        ] {
            let line = format!("{lead}{message}");
            assert_eq!(found(line.as_bytes(), None), format!("2nd Mate {rolled}"), "{line}");
        }
    }
}

#[test]
fn what_only_looks_like_a_roll_is_skipped_with_its_reason() {
    let roll = "Ann has rolled a 7 out of 12";
    for (line, why) in [
        (format!("<Ann> {roll}"), "Typed [1]"),
        (format!("<123> {roll}"), "Typed [1]"),
        (format!("[CHAT] [Not Secure] <Ann> [CHAT] [Dice] {roll}"), "Typed [1]"),
        (format!("[20:01] [VIP] Bob: {roll}"), "Doubtful [1]"),
        (format!("Bob whispers to you: {roll}"), "Doubtful [1]"),
        (format!("Bob » {roll}"), "Doubtful [1]"),
        (format!("[CHAT] * {roll}"), "Typed [1]"),
        (format!("[CHAT] [Ann] {roll}"), "Doubtful [1]"),
        (format!("[20:01:10] [Server thread/INFO]: {roll}"), "Doubtful [1]"),
        ("Bob ▶ I rolled a 13 out of 12!".into(), "Doubtful [1]"),
        (format!("(Bob) {roll}"), "Doubtful [1]"),
        ("Ann rolled 7 (2d6)".into(), "Total [1]"),
        ("Ann has rolled a 7 out of 2d6".into(), "Total [1]"),
        ("Ann rolled 1d12+2: 6 = 8".into(), "Unknown [1]"),
        ("Ann has rolled a 7 out of 12 2".into(), "Unknown [1]"),
        ("Dice: a roll of 7 for Ann".into(), "Unknown [1]"),
        (format!("[CHAT] <Bob> hello\\n{roll}"), "Typed [1]"),
        (format!("[20:01:10] [main/INFO]: [Not Secure] [CHAT] {roll}"), "Typed [1]"),
        (format!("[CHAT] <Bob> {roll}\\n{roll}"), "Typed [1, 1]"),
        (format!("21.05 {roll}"), "Doubtful [1]"),
        ("Ann würfelt. Ergebnis: 7 (1-12)".into(), "Unknown [1]"),
        ("Ann: /roll 12".into(), ""),
        ("Ann rolled 7 (5-20)".into(), "OddDie [1]"),
        ("Ann has rolled a 7 out of 1000".into(), "OddDie [1]"),
        ("Ann rolled (3+4) = 9 from 2d6".into(), "Unknown [1]"),
        ("Ann rolled 9 (1d6+3)".into(), "Unknown [1]"),
        ("<Ann> I rolled 3 times".into(), ""),
    ] {
        assert_eq!(found(line.as_bytes(), None), why, "{line}");
    }
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_log_reads_the_same_in_any_encoding_and_past_stray_bytes() {
    let log = "[CHAT] Zoë§7 has rolled a §l7§7 out of 12\n\n[CHAT] <Bo> Bo rolled 4 (1d6)\n\
               [CHAT]  zoË  rolled 3 (1-12)\n";
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let (start, end) = log.as_bytes().split_at(log.find("\n\n").unwrap() + 1);
    for bytes in [
        log.into(),
        format!("\u{feff}{}", log.replace('\n', "\r\n")).into(),
        log.replace('\n', "\r").into(),
        log.replace('§', "\u{fffd}").into(),
        log.replace('§', "Â§").into(),
        log.replace("§l", "\u{1b}[1;37m").into(),
        encoding_rs::WINDOWS_1252.encode(log).0.into(),
        wide(&format!("\u{feff}{log}")),
        [start, b"\0\0\x1f", end].concat(),
        packed(log.as_bytes()),
        [packed(start), packed(end)].concat(),
    ] {
        assert_eq!(found(&bytes, None), "Zoë d12 [3, 7]; Typed [3]", "{}", bytes.escape_ascii());
    }
    let russian = "<Иван> Добрый вечер всем, сегодня играем в кости\nИван rolled 3 (1-12)\n";
    assert_eq!(found(&wide(&format!("\u{feff}{russian}")), None), "Иван d12 [3]");
    for text in [log, russian, "face\n7\n"] {
        assert!(read(&wide(text), None).unwrap_err().contains("byte-order mark"), "{text}");
    }
    let stray = [
        b"[main/INFO]: C:\\Users\\Ren\xe9\n",
        "[CHAT] §7Ann§3 rolled §77 (1-12)\n".repeat(9).as_bytes(),
    ]
    .concat();
    assert_eq!(found(&stray, None), format!("Ann d12 {:?}", [7; 9]));
    for name in ["José", "Zoë", "Søren", "Ægir", "Weiß"] {
        let line = format!("[CHAT] §7{name}§3 has rolled a §77§3 out of §712\n").repeat(2);
        let saved = encoding_rs::WINDOWS_1252.encode(&line).0;
        assert_eq!(found(&saved, None), format!("{name} d12 [7, 7]"));
    }
}

#[test]
fn the_last_letter_of_a_file_may_be_its_only_accent() {
    for name in ["René", "Zoë", "Niccolò", "Weiß", "JOSÉ"] {
        let pattern = r"^(?<face>\d+) for (?<player>.+)";
        for (text, pattern) in
            [(format!("face,player\n4,{name}"), None), (format!("4 for {name}"), Some(pattern))]
        {
            let saved = encoding_rs::WINDOWS_1252.encode(&text).0;
            assert_eq!(found(&saved, pattern), format!("{name} d12 [4]"));
            assert_eq!(found(text.as_bytes(), pattern), format!("{name} d12 [4]"));
        }
    }
}

#[test]
fn a_message_may_span_lines_or_come_again_with_a_count() {
    let roll = |name, face| format!("{name} has rolled a {face} out of 12.");
    let broken = format!("[CHAT] \\n{}\\nAnn is out!\\n{}", roll("Ann", 2), roll("Bob", 7));
    assert_eq!(found(broken.as_bytes(), None), "Ann d12 [2]; Bob d12 [7]");
    let counted = ["", " (2)", " (3)", ""].map(|count| roll("Ann", 5) + count + "\n").concat();
    assert_eq!(found(counted.as_bytes(), None), "Ann d12 [5, 5, 5, 5]");
}

#[test]
fn a_line_in_other_colours_may_be_typed() {
    let log = "[CHAT] §eBob grins, for he has rolled a 7 out of 12.\n\
               [CHAT] §7Ann§3 has rolled a §76§3 out of §712\n\
               [CHAT] §cBob§3 has rolled a §a12§3 out of §712\n\
               [CHAT] §3Bob has rolled a 7 out of 12.\n\
               [CHAT] [20:01] Bob has rolled a 7 out of 12.\n\
               [CHAT] Bob rolled 4 (from 1 to 12)\n";
    assert_eq!(found(log.as_bytes(), None), "Ann d12 [6]; Bob d12 [4, 12]; OddColour [1, 4, 5]");
}

#[test]
fn a_die_is_not_flagged_for_the_faces_whose_lines_were_not_read() {
    let is_flagged = |faces: &dyn Fn(u32) -> u32| {
        let line = |turn| match faces(turn) {
            face @ 2..=3 => format!("Ann has rolled a {face} out of 12, and is out\n"),
            face => format!("Ann has rolled a {face} out of 12\n"),
        };
        let records = read((0..600).map(line).collect::<String>().as_bytes(), None).unwrap();
        let audited = Audit::new(1).run(&records).unwrap();
        audited.dice()[0].findings()[..2].iter().any(|finding| finding.flagged)
    };
    assert!(!is_flagged(&|turn| 1 + turn % 12));
    assert!(is_flagged(&|turn| if turn % 5 == 0 { 7 } else { 1 + turn % 12 }));
}

#[test]
fn a_pattern_reads_other_messages_but_not_typed_ones() {
    let log = "[20:01:10] [Render thread/INFO]: [CHAT] §aAnn§7 threw 5/6\n\
               [20:01:11] [Render thread/INFO]: [CHAT] <Bob> Bob threw 6/6\n\
               [20:01:12] [Render thread/INFO]: [CHAT] Ann rolled 2 (1d6)\n";
    for pattern in [
        r"(?P<player>\w+) threw (?P<face>\d+)/(?P<sides>\d+)",
        r"^(?<player>.+) threw (?<face>\d+)/(?<sides>\d+)$",
        r"\[CHAT\] (?P<player>.+?) threw (?P<face>\d+)/(?P<sides>\d+)",
        r"\[CHAT\] (?P<player>.+?)(§7)? threw (?P<face>\d+)/(?P<sides>\d+)",
    ] {
        assert_eq!(found(log.as_bytes(), Some(pattern)), "Ann d6 [2, 5]; Typed [2]", "{pattern}");
    }
    let others =
        "[CHAT] Bob got 3\n[CHAT] Bob: Ann got 99\n[CHAT] Bot: Ann got 4\n[main/INFO]: We got 9";
    let anywhere = r"(?P<player>\w+) got (?P<face>\d+)";
    assert_eq!(
        found(others.as_bytes(), Some(anywhere)),
        "Bob d12 [3]; Ann d12 [4]; Typed [2]; Doubtful [4]"
    );
    assert_eq!(found(b"[Server thread/INFO]: Ann got 4", Some(anywhere)), "Ann d12 [4]");
    let asked_for = r"<(?P<player>\w+)> \w+ threw (?P<face>\d+)";
    assert_eq!(found(log.as_bytes(), Some(asked_for)), "Bob d12 [6]; Ann d6 [2]; Unknown [1]");
    let cyrillic = r"(?P<player>\p{Cyrillic}+) выбросил (?P<face>.+)";
    assert_eq!(found("Иван выбросил [3 и 4]".as_bytes(), Some(cyrillic)), "Иван d12 [3, 4]");
    for loose in [r"(?P<sides>\d+)", r"\d*d(?P<sides>\d+)", ""] {
        let pattern = format!(r"(?P<player>\w+) has rolled a (?P<face>\d+) out of {loose}");
        assert_eq!(found(b"Ann has rolled a 2 out of 2d6", Some(&pattern)), "Total [1]", "{loose}");
    }
    assert_eq!(found(b"Ann -> 7", Some(r"(?P<player>\w+) -> (?P<face>\d+)")), "Ann d12 [7]");
}

#[test]
fn lists_are_read_with_or_without_a_header() {
    for (list, rolled) in [
        ("7\n3\n\n13\n", "table d12 [3, 7, 13]"),
        ("Friday's rolls\n7.0;;\n3;;\n", "table d12 [3, 7]; NoRecord [1]"),
        ("| roll |\n|---|\n| 7 |\n| 3 |\n", "table d12 [3, 7]"),
        ("2026\n7\n3\n", "table d12 [3, 7]; NoRecord [1]"),
        ("player,face\nAnn,7\n#Bob,3\nTotal,7\n", "Ann d12 [7]; NotRead [3]; NoRecord [4]"),
        (
            "|face|\n|-|\n|1|\n\n|2|\n\n|x|\n|-|\n|3|\n\n# Later\n|Face|\n|-|\n|4|\n",
            "table d12 [1, 2, 4]",
        ),
        ("Ann rolled 4 (1d6)\nface\n20\n", "Ann d6 [4]"),
        ("Face\n7\n-1\n", "table d12 [-1, 7]"),
        ("player;face;sides\nAnn;3 4;d6\n ANN ;7,0;\n;2;6\n", "Ann d6 [2, 3, 4]; Ann d12 [7]"),
        ("Name,Roll\nAnn,6\n,3\nBob,4\n", "Ann d12 [3, 6]; Bob d12 [4]"),
        ("Roll,Roller,Result\n1,Ann,9\n2,Ann,4\n3,Ann,7\n", "Ann d12 [4, 7, 9]"),
        ("player,roll,result\nAnn,9,pass\nAnn,7,win\n", "Ann d12 [7, 9]"),
        ("name,player,roll,face\nx,Ann,9,3\n", "Ann d12 [3]"),
        ("Face,Expected,Observed\n1,5,2\n2,5,1\n", "table d12 [1, 1, 2]"),
        ("die,face,frequency\nd4,1,1\n,2,1\n1d6,1,1\n,6,1\n", "table d4 [1, 2]; table d6 [1, 6]"),
        ("die,face,count\nd4,1,1\nTotal,,1\n", "table d4 [1]; NoRecord [3]"),
        ("name,roll\nAnn,9\n\",2\n\",11\nBob,4\n\",8\n", "Ann d12 [2, 9, 11]; Bob d12 [4, 8]"),
        ("roll,name\n9,Ann\n2,\"\n11,\"", "Ann d12 [2, 9, 11]"),
        ("Player name,Dice roll\nAnn,9\n", "Ann d12 [9]"),
        ("Dice roll\nplayer,face\nAnn,9\n", "Ann d12 [9]"),
        ("name,roll,lowest,highest\nAnn,4,1,12\nAnn,9,1,12\n", "Ann d12 [4, 9]"),
        (
            "Max,Min,Result\n20,1,17\n6,1,2\n6,1,5\n12,2,7\n",
            "table d6 [2, 5]; table d20 [17]; OddDie [5]",
        ),
        ("roll,range\n4,1-6\n9,1 to 20\n7,1..1000\n", "table d6 [4]; table d20 [9]; OddDie [4]"),
        ("roll,out of\n4,6\n", "table d6 [4]"),
        ("roll,min bet,max bet\n4,1,10\n9,1,10\n", "table d12 [4, 9]"),
        ("die,face\nred,3\nwhite,9\n", "table d12 [3, 9]"),
        ("Ann,4\nplayer,face\nAnn,7\n", "Ann d12 [7]; NotRead [1]"),
        ("face,count\n1,2\n2,0\n3,1\nTotal,3\n", "table d12 [1, 1, 3]; NoRecord [5]"),
    ] {
        assert_eq!(found(list.as_bytes(), None), rolled, "{list}");
    }
}

#[test]
fn what_cannot_be_read_names_its_line_and_cause() {
    let crowd: String = (0..1001).map(|at| format!("P{at} rolled 1 (1d6)\n")).collect();
    let cut_short = packed(b"Ann rolled 4 (1d6)\n");
    for (bytes, cause) in [
        (&b"7\n3\n4\nseven\n"[..], "line 4: `seven` is not a face"),
        (b"7\n3\n4\n5,6,7\n", "line 4: a list with no header has one face a line"),
        (
            b"face\n3.4\n",
            "line 2: face: `3.4` looks like dice that a spreadsheet turned into a decimal",
        ),
        (b"face,count\n3,\n", "line 2: count: the cell is empty"),
        (b"player,face\nAnn,3,4\n", "line 2: `4` stands past the last column"),
        (b"no,face\n#1,7\n#2,x\n", "line 3: face: `x` is not a face"),
        (b"face,n\n1,9\n2,8\n3,9\n4,7\n5,9\n6,8\n", "if `n` holds the counts"),
        (b"face,n\n5,9\n2,9\n8,8\n4,7\n9,7\n1,6\n3,6\n6,5\n7,5\n10,4\n11,3\n12,1", "if `n` holds"),
        (b"face,n\n1,9\n2,8\n3,9\n4,5\n1,7\n2,9\n3,3\n4,8\n", "if `n` holds the counts"),
        (b"Name,Dice,Result\nAnn,d4,3\nAnn,d12,9\n", "`Dice` seems to name the dice"),
        (b"Name,Modifier,Result\nAnn,+1,3\nAnn,+1,13\n", "something was added to each roll"),
        (b"1,54\n2,38\n3,52\n", "A tally needs the header"),
        (b"Roll,Die 1,Die 2\n1,11,3\n2,6,1\n3,1,9\n", "the dice stand side by side"),
        (
            b"Name,Red,White,Result\nAnn,6,3,9\nBob,2,5,7\nAnn,4,1,5\n",
            "the dice stand side by side",
        ),
        (b"Low,High,Result\n3,6,9\n1,5,6\n4,4,8\n", "the dice stand side by side"),
        (b"2, 5, 4, 1, 11\n5, 12, 6\n8, 5, 2, 9\n", "has a column called face"),
        (b"Friday\nAnn: 2 5 4 1 11\nBob: 5 12 6\n", "has a column called face"),
        (b"name,roll\nAnn,3\n#NAME?,4\n", "line 3: player: `#NAME?` is a spreadsheet's error"),
        (b"Red,White\n6,3\n2,5\n", "as in `Ann,7 3`"),
        (b"Roll,Value\n1,11\n2,6\n3,2\n", "`Roll` seems to number the rows"),
        (b"game,winner,pot\n1,Ann,20\n2,Bob,20\n", "has a column called face"),
        (b"game winner pot\n1 Ann 20\n2 Bob 20\n", "has a column called face"),
        (b"name,pot,result\nAnn,10,5\nBob,10,8\n", "looks like a ledger"),
        (b"name,result\nAnn,5\nBob,-5\n", "may not hold faces at all"),
        (b"player,face,note\nAnn,3,\"a\nAnn,4\nAnn,5,b\"\n", "line 2: a quote that opens here"),
        (b"face,sides\n3,1\n", "line 2: sides: must be a whole number from 2 to 100"),
        (b"face,count\n1,1e12\n2,1\n", "line 3: past the limit of 1,000,000,000,000 rolls"),
        (b"player,faces,count\nAnn,3,1\n", "no `face` column (is `faces` meant to be it?)"),
        (b"round,player,ante,hand,action,dealer,board\n", "Cretzer Craps has none"),
        (crowd.as_bytes(), "line 1001: `P1000` is past the limit of 1,000 players"),
        (&vec![b'x'; (1 << 20) + 1], "line 1: the line is longer than the limit of 1 MiB"),
        (&cut_short[..cut_short.len() - 5], "damaged or cut short"),
    ] {
        let error = read(bytes, None).unwrap_err();
        assert!(error.starts_with("file") && error.contains(cause), "{error}");
    }
    for (pattern, cause) in [
        ("(?P<player>", "is no regular expression: unclosed group"),
        (r"(?P<player>\w+) (\d+)", "no group called `face`"),
        (r"(?P<player>\w+) (?P<face>\d+) (?P<side>\d+)", "did you mean `sides`"),
    ] {
        assert!(read(b"", Some(pattern)).unwrap_err().contains(cause), "{pattern}");
    }
}
