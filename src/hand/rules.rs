//! The house rules of Common Man's Hand, and the keys that set them.

use super::Category;
use crate::game::number::{parse_count, parse_odds, parse_part};
use crate::game::{
    AnteLimits, Choice, Conflict, Key, RuleSet, RuleValue, Rulebook, Share, ante_key, parse_flag,
};

pub(super) const MAX_SEATS: usize = 7;
pub(super) const MAX_SIDES: usize = 20;

/// Which five of its seven dice a side may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Selection {
    TwoPlusThree,
    BestFive,
}

impl Choice for Selection {
    const NAMES: &[(&str, Self)] =
        &[("two-plus-three", Self::TwoPlusThree), ("best-five", Self::BestFive)];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ties {
    RollOff,
    Push,
    Dealer,
    Player,
}

impl Choice for Ties {
    const NAMES: &[(&str, Self)] = &[
        ("roll-off", Self::RollOff),
        ("push", Self::Push),
        ("dealer", Self::Dealer),
        ("player", Self::Player),
    ];
}

/// The rules that decide how a showdown falls out, whatever is then paid for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ShowdownRules {
    pub sides: u8,
    pub selection: Selection,
    pub kickers: bool,
    pub low_straight: bool,
    pub dealer_qualifies: Category,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rules {
    pub showdown: ShowdownRules,
    pub ties: Ties,
    /// In antes.
    pub play_wager: u8,
    /// The odds on the play wager for a win with each category, in hundredths.
    pub pays: [u32; Category::COUNT],
    pub commission: Share,
    pub antes: AnteLimits,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            showdown: ShowdownRules {
                sides: 12,
                selection: Selection::TwoPlusThree,
                kickers: true,
                low_straight: false,
                dealer_qualifies: Category::HighDie,
            },
            ties: Ties::RollOff,
            play_wager: 1,
            pays: [100; Category::COUNT],
            commission: Share::default(),
            antes: AnteLimits { min: 1, max: 100 },
        }
    }
}

impl RuleSet for Rules {
    const BOOK: &Rulebook = &Rulebook {
        name: "hand",
        alias: "common-mans-hand",
        title: "Common Man's Hand",
        players: 1..=MAX_SEATS,
        tables: &["metrics", "starting-hands", "hands", "payouts"],
        report_players: &[1, 7],
        menu: &[
            ("ties", &["push", "dealer"]),
            ("play_wager", &["2", "3"]),
            ("dealer_qualifies", &["pair", "two-pair"]),
            ("commission", &["1%", "2%", "3%", "4%", "5%", "10%"]),
            ("kickers", &["false"]),
            ("pays.four-of-a-kind", &["2"]),
            ("pays.five-aces", &["100"]),
        ],
        readings: (
            "selection",
            [
                ("two-plus-three", "plays both own dice and three from the board"),
                ("best-five", "plays best five of seven"),
            ],
        ),
    };

    const KEYS: &[Key<Self>] = &[
        Key {
            name: "sides",
            help: "Sides on each die, 6 to 20; the highest face is the ace",
            set: |rules, text| {
                let sides = text.strip_prefix(['d', 'D']).unwrap_or(text);
                parse_count(sides, 6..=MAX_SIDES as u64).map(|n| rules.showdown.sides = n as u8)
            },
            get: |rules| RuleValue::Whole(rules.showdown.sides.into()),
        },
        Key {
            name: "selection",
            help: "two-plus-three: both own dice and three from the board; best-five: any five",
            set: |rules, text| Selection::parse(text).map(|it| rules.showdown.selection = it),
            get: |rules| RuleValue::Name(rules.showdown.selection.name()),
        },
        Key {
            name: "kickers",
            help: "Whether the ungrouped dice break ties",
            set: |rules, text| parse_flag(text).map(|it| rules.showdown.kickers = it),
            get: |rules| RuleValue::Flag(rules.showdown.kickers),
        },
        Key {
            name: "low_straight",
            help: "Whether ace-1-2-3-4 is the lowest straight",
            set: |rules, text| parse_flag(text).map(|it| rules.showdown.low_straight = it),
            get: |rules| RuleValue::Flag(rules.showdown.low_straight),
        },
        Key {
            name: "ties",
            help: "Who gets equal hands: roll-off, push, dealer or player",
            set: |rules, text| Ties::parse(text).map(|it| rules.ties = it),
            get: |rules| RuleValue::Name(rules.ties.name()),
        },
        Key {
            name: "play_wager",
            help: "The play wager in antes, 1 to 10",
            set: |rules, text| parse_count(text, 1..=10).map(|n| rules.play_wager = n as u8),
            get: |rules| RuleValue::Whole(rules.play_wager.into()),
        },
        pays::<{ Category::HighDie as usize }>("pays.high-die"),
        pays::<{ Category::Pair as usize }>("pays.pair"),
        pays::<{ Category::TwoPair as usize }>("pays.two-pair"),
        pays::<{ Category::ThreeOfAKind as usize }>("pays.three-of-a-kind"),
        pays::<{ Category::Straight as usize }>("pays.straight"),
        pays::<{ Category::FullHouse as usize }>("pays.full-house"),
        pays::<{ Category::FourOfAKind as usize }>("pays.four-of-a-kind"),
        pays::<{ Category::FiveOfAKind as usize }>("pays.five-of-a-kind"),
        pays::<{ Category::TopStraight as usize }>("pays.top-straight"),
        pays::<{ Category::FiveAces as usize }>("pays.five-aces"),
        Key {
            name: "dealer_qualifies",
            help: "With less than this category the dealer pays antes and returns play wagers",
            set: |rules, text| Category::parse(text).map(|it| rules.showdown.dealer_qualifies = it),
            get: |rules| RuleValue::Name(rules.showdown.dealer_qualifies.name()),
        },
        Key {
            name: "commission",
            help: "The house's share of a player's winnings",
            set: |rules, text| Share::new(&parse_part(text)?).map(|it| rules.commission = it),
            get: |rules| RuleValue::Share(rules.commission),
        },
        ante_key!(min),
        ante_key!(max),
    ];

    fn unaliased(name: &str) -> Option<String> {
        let (kind, category) = name.split_once('.')?;
        Some(format!("{kind}.{}", Category::named(category)?.name()))
    }

    fn conflict(&self) -> Option<Conflict> {
        self.antes.conflict()
    }
}

const fn pays<const CATEGORY: usize>(name: &'static str) -> Key<Rules> {
    Key {
        name,
        help: "Odds paid on the play wager for a win with this category: 0 to 10,000, or as 3:2",
        set: |rules, text| parse_odds(text).map(|odds| rules.pays[CATEGORY] = odds),
        get: |rules| RuleValue::Hundredths(rules.pays[CATEGORY]),
    }
}
