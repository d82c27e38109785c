//! The house rules of Cretzer Craps, and the keys that set them.
//!
//! A rule is a field of [`Rules`], a default, and a [`Key`] in `KEYS`. It takes effect separately
//! in `exact.rs`, `fast.rs` and `plain.rs`.

use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::error::{Result, refuse};
use crate::game::number::{parse_count, parse_share_below_one};
use crate::game::range::spelt_out;
use crate::game::{
    ANTE, AnteLimits, Choice, Conflict, Cut, Key, MAX_ANTE, Net, Payoff, PotCut, Rounding, RuleSet,
    RuleValue, Rulebook, Share, ante_key,
};

const MAX_PLAYERS: usize = 100;
/// The totals that a turn can end on.
pub(crate) const TOTALS: RangeInclusive<u8> = 2..=12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DiceKind {
    /// One twelve-sided die, with a 1 rolled again.
    Roll12,
    /// Two six-sided dice, added up.
    TwoSixes,
}

impl Choice for DiceKind {
    const NAMES: &[(&str, Self)] = &[("roll12", Self::Roll12), ("2d6", Self::TwoSixes)];
    const ALIASES: &[(&str, Self)] = &[
        ("d12", Self::Roll12),
        ("1d12", Self::Roll12),
        ("/roll 12", Self::Roll12),
        ("/roll12", Self::Roll12),
        ("roll 12", Self::Roll12),
        ("two dice", Self::TwoSixes),
    ];
}

/// How the first roller is chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    /// Two players call high or low on a d6. More than two roll for the highest d6.
    RollOff,
    /// The first chair always starts.
    Fixed,
}

impl Choice for Start {
    const NAMES: &[(&str, Self)] = &[("roll-off", Self::RollOff), ("fixed", Self::Fixed)];
}

/// All the house rules. The default is the published game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rules {
    pub dice: DiceKind,
    /// The totals that take the pot.
    pub win: Vec<u8>,
    /// The totals that put the roller out.
    pub lose: Vec<u8>,
    pub start: Start,
    pub cut: Cut,
    pub antes: AnteLimits,
}

impl Rules {
    /// The lowest total that the dice can show, even if it is then rolled again.
    pub(crate) fn lowest_roll(&self) -> u8 {
        if self.dice == DiceKind::Roll12 { 1 } else { 2 }
    }

    /// The number of sides on each die that is rolled in a turn.
    pub(crate) fn die(&self) -> u8 {
        if self.dice == DiceKind::Roll12 { 12 } else { 6 }
    }

    pub(crate) fn payoff(&self, players: usize) -> Payoff {
        Payoff::of_pot(PotCut { cut: self.cut, players: players as u64 })
    }

    /// The winner's net result per ante: the other players' antes, less the cut. A cut that does
    /// not scale is left to [`Self::payoff`].
    pub(crate) fn winnings(&self, players: usize) -> Net {
        let rake = if self.cut.is_proportional() { self.cut.of(players as u64) } else { 0 };
        ANTE * (players as Net - 1) - rake
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            dice: DiceKind::Roll12,
            win: vec![7, 11],
            lose: vec![2, 3, 12],
            start: Start::RollOff,
            cut: Cut::default(),
            antes: AnteLimits { min: 5, max: 1000 },
        }
    }
}

impl RuleSet for Rules {
    const BOOK: &Rulebook = &Rulebook {
        name: "craps",
        alias: "cretzer-craps",
        title: "Cretzer Craps",
        players: 2..=MAX_PLAYERS,
        report_players: &[2, 3, 4, 5, 6, 7, 8],
        menu: &[("rake", &["0.5%", "1%", "1.5%", "2%", "2.5%", "3%", "4%", "5%", "7.5%", "10%"])],
        fold_menu: &[],
        exclusive_keys: &[],
        whole_coin_menu: &[("fee", &["1", "2", "5"]), ("rounding", &["down", "nearest", "up"])],
        in_whole_coins: Some(("rounding", "nearest")),
        readings: ("dice", [("roll12", "uses /roll 12"), ("2d6", "rolls two real dice")]),
    };

    const KEYS: &[Key<Self>] = &[
        Key {
            name: "dice",
            help: "roll12: one d12, a 1 rolled again; 2d6: two real dice",
            set: |rules, text| DiceKind::parse(text).map(|it| rules.dice = it),
            get: |rules| RuleValue::Name(rules.dice.name()),
        },
        Key {
            name: "win",
            help: "Totals that take the pot",
            set: |rules, text| parse_totals(text).map(|it| rules.win = it),
            get: |rules| RuleValue::List(rules.win.clone()),
        },
        Key {
            name: "lose",
            help: "Totals that put the roller out",
            set: |rules, text| parse_totals(text).map(|it| rules.lose = it),
            get: |rules| RuleValue::List(rules.lose.clone()),
        },
        Key {
            name: "start",
            help: "roll-off: a d6 decides who starts; fixed: chair 1 does",
            set: |rules, text| Start::parse(text).map(|it| rules.start = it),
            get: |rules| RuleValue::Name(rules.start.name()),
        },
        Key {
            name: "rake",
            help: "The house's share of the pot",
            set: |rules, text| {
                Share::new(&parse_share_below_one(text)?).map(|it| rules.cut.rake = it)
            },
            get: |rules| RuleValue::Share(rules.cut.rake),
        },
        Key {
            name: "rounding",
            help: "The rake on a pot goes down, up or to the nearest coin; or none",
            set: |rules, text| Rounding::parse(text).map(|it| rules.cut.rounding = it),
            get: |rules| RuleValue::Name(rules.cut.rounding.name()),
        },
        Key {
            name: "rake_cap",
            help: "The most whole coins that the rake takes from a pot; 0 for no cap",
            set: |rules, text| parse_count(text, 0..=MAX_ANTE).map(|it| rules.cut.rake_cap = it),
            get: |rules| RuleValue::Whole(rules.cut.rake_cap),
        },
        Key {
            name: "fee",
            help: "Whole coins that the house takes from each pot, on top of the rake",
            set: |rules, text| parse_count(text, 0..=MAX_ANTE).map(|it| rules.cut.fee = it),
            get: |rules| RuleValue::Whole(rules.cut.fee),
        },
        ante_key!(min),
        ante_key!(max),
    ];

    fn whole_coin_step(&self, players: RangeInclusive<usize>) -> u64 {
        let step = |players| PotCut { cut: self.cut, players: players as u64 }.whole_coin_step();
        players.map(step).fold(1, |all, step| all.lcm(&step))
    }

    fn is_idle(&self, key: &str) -> bool {
        self.cut.rake.ten_thousandths == 0 && ["rounding", "rake_cap"].contains(&key)
    }

    fn conflict(&self) -> Option<Conflict> {
        let conflict = |cause: String| Some(Conflict { keys: ["win", "lose"], cause });
        if let Some(total) = self.win.iter().find(|total| self.lose.contains(total)) {
            return conflict(format!(
                "win and lose overlap: a total of {total} cannot both win and lose"
            ));
        }
        if self.win.is_empty() && self.lose.is_empty() {
            return conflict("win and lose are both empty, so no game would ever end".into());
        }
        self.antes.conflict()
    }
}

/// Reads a list of totals such as `[7, 11]` or `[2..4]`, and sorts it. The brackets may be left out.
fn parse_totals(text: &str) -> Result<Vec<u8>> {
    let items = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let allowed = u64::from(*TOTALS.start())..=u64::from(*TOTALS.end());
    let mut totals = Vec::new();
    for item in spelt_out(items.trim())?.split_terminator(',') {
        let total = parse_count(item, allowed.clone())? as u8;
        if totals.contains(&total) {
            refuse!("{total} is listed twice");
        }
        totals.push(total);
    }
    totals.sort_unstable();
    Ok(totals)
}
