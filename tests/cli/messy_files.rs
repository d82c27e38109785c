//! Files as people, Windows and spreadsheets really save them.

use crate::support::{SUM_TEN_EDGE, WorkDir, sum_ten_chart, sum_ten_csv};

/// The bytes of `text` in each encoding, with each line ending, and in a Markdown code fence.
fn in_each_encoding(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        format!("```text\n{text}```\n").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(&windows).0.into(),
    ]
}

#[test]
fn a_chart_means_the_same_however_it_was_saved() {
    let plain = sum_ten_csv();
    let each_line = |line: &dyn Fn(&[String; 3]) -> String| {
        sum_ten_chart().iter().map(|cells| line(cells) + "\n").collect::<String>()
    };
    let layouts = [
        plain.replace(',', ";"),
        plain.replace(',', "\t"),
        plain.replace(',', "   "),
        format!("sep=;\n{}", plain.replace(',', ";")),
        format!("Low and high, by action; 5\" dice\n,,\n\n{plain}# the end\n"),
        plain.replace('\n', "\n,,\n\n"),
        plain.to_uppercase(),
        plain.replace("play", "P").replace("fold", "F"),
        plain.replace("play", "Yes").replace("fold", "no"),
        plain.replace("7,", "7.0,"),
        plain.replace(',', ";").replace("7;", "7,0;"),
        each_line(&|[low, high, action]| format!(" \"{low}\" ,\u{a0}{high}\t,\"{action}\"")),
        each_line(&|[low, high, action]| {
            format!("{action},\"a note,\non \"\"two\"\" lines\",{high},{low},")
        }),
        plain.replacen("low,high", "high,low", 1),
    ];
    let dir = WorkDir::new();
    for bytes in layouts
        .map(String::into_bytes)
        .into_iter()
        .chain(in_each_encoding(&format!("Café’s chart\n{plain}")))
    {
        dir.write("Chart.CSV", &bytes);
        assert_eq!(
            dir.edge("hand --strategy Chart.CSV"),
            SUM_TEN_EDGE,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_rule_file_means_the_same_however_it_was_saved() {
    let plain = "# Café\ngame = \"hand\"\nkickers = false\nplay_wager = 2\npays.five-aces = 1.5\ncommission = 0.025\n";
    let spellings = [
        plain.to_uppercase(),
        plain.replace(' ', "\u{a0}"),
        plain
            .replace("play_wager", "Play-Wager")
            .replace("five-aces", "five_aces")
            .replace("\"hand\"", "'Common_Mans_Hand'"),
        plain
            .replace("= 2", "= \"2\"")
            .replace("1.5", "\" 1.50 \"")
            .replace("0.025", "\"2.5%\"")
            .replace("false", "\"False\""),
        plain.replace("pays.five-aces = 1.5\n", "")
            + "[pays]\nfive-aces = 15e-1\n[run]\nanything = [1, 2]\n",
    ];
    let dir = WorkDir::new();
    for bytes in spellings.map(String::into_bytes).into_iter().chain(in_each_encoding(plain)) {
        dir.write("rules.toml", &bytes);
        assert_eq!(
            dir.rows("exact rules.toml")[0]["rules"],
            "kickers=false play_wager=2 pays.five-aces=1.5 commission=2.5%"
        );
    }
}

#[test]
fn set_overrides_a_file_before_its_keys_are_checked_together() {
    let dir = WorkDir::new();
    dir.write("rules.toml", "game = \"craps\"\nwin = [12, 7]\nrake = \"1%\"");
    assert_eq!(
        dir.rows("exact rules.toml --set lose=2,3 --set rake=0")[0]["rules"],
        "win=[7,12] lose=[2,3]"
    );
}
