#!/usr/bin/env bash
# Usage: fuzz.sh [SECONDS [PARSER...]]. Fuzzes each parser, by default all for 180 s. Needs `cargo install --locked cargo-fuzz`.
# Keep each finding as a case in src/input/fuzzing.rs.
set -euo pipefail
cd "$(dirname "$0")/.."

parsers=("${@:2}")
((${#parsers[@]} > 0)) || parsers=(rule_file chart crowd records pattern expression checklist flags)
for parser in "${parsers[@]}"; do
    corpus=target/fuzz-corpus/$parser
    mkdir -p "$corpus"
    case $parser in
        rule_file) cp --backup=numbered examples/*.toml tests/fixtures/*/*.toml "$corpus" ;;
        chart) head -n 8 tests/fixtures/0.1.0/starting-hands.csv >"$corpus/chart" && cp tests/fixtures/charts/grid.* "$corpus" ;;
        crowd) cp examples/tavern-crowd.csv "$corpus" ;;
        records)
            head -n 4 examples/chat.log | tee "$corpus/chat" | gzip >"$corpus/packed"
            printf 'round,player,ante,hand,action,dealer,board,roll_off,paid\n1,A,2,6 1,play,1-6,3 2 5 6 4,,4\n' >"$corpus/sheet"
            printf 'player;face;sides;count\nA;3 4;d6;2\n' >"$corpus/tally"
            # A form feed parts two files that overlap.
            { head -n 30 examples/chat.log && printf '\f' && sed -n 9,40p examples/chat.log; } >"$corpus/logs"
            { cat "$corpus/sheet" && printf '\f' && cat "$corpus/sheet"; } >"$corpus/sheets"
            printf 'Name,Roll,Die 2\nA,3,4\n,5,1\n' >"$corpus/list"
            printf '(3/8/25 11:20 PM) A rolled 2d6: [1, 3] = 4 (2)\\nB rolls 6 (1-12)\n' >"$corpus/forms"
            ;;
        pattern) printf '(?P<player>.+) got (?P<face>\\d+)/(?P<sides>.*)\n[CHAT] <A> B got 3/6\n' >"$corpus/pattern" ;;
        expression) echo 'not (sum * 1.5 >= -gap + 10%) || pair and equity != 0.5' >"$corpus/expression" ;;
        checklist) echo 'raise if pair; fold if low < 3 and (sum <= 7 or gap != 1); else play' >"$corpus/checklist" ;;
        flags) printf 'win=[7,11],1..3,1,000k,2%%..4%%,1e6' >"$corpus/flags" ;;
    esac
    PARSER=$parser cargo fuzz run --fuzz-dir .fuzz --target-dir target/fuzz --sanitizer none \
        parsers "$corpus" -- -max_total_time="${1:-180}" -timeout=2 -verbosity=0 -print_final_stats=1
done
