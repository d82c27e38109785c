//! The house rules of Common Man's Hand, and the keys that set them.
//!
//! A rule is a field of [`Rules`], a default, and a [`Key`] in `KEYS`. It takes effect in
//! `plain.rs`, and separately for the other two routes: in `payout.rs` if it changes what is paid,
//! or in `exact/` and `fast/board.rs` if it changes how hands rank. `output/card/hand.rs` and
//! `output/report/house_rules.rs` put it into words, and `tests/properties.rs` varies it.

use std::ops::RangeInclusive;

use super::outcome::{Action, Category};
use super::shown::{MAX_SHOWN, Shown};
use crate::error::{Result, quoted, refuse};
use crate::game::number::{grouped, parse_count, parse_decimal, parse_odds, parse_share_below_one};
use crate::game::{
    ANTE, AnteLimits, Choice, Conflict, Key, Net, RuleSet, RuleValue, Rulebook, Share, ante_key,
    parse_flag, whole_coin_step,
};

pub(crate) const MAX_SEATS: usize = 7;
pub(crate) const MAX_SIDES: usize = 20;

/// Each position takes about 300 bytes to count, and twice that as a row of a table.
const MAX_POSITIONS: usize = 400_000;

/// Which five of its seven dice a player or the dealer may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum DiceSelection {
    /// Both own dice, and exactly three from the board.
    TwoPlusThree,
    /// Any five of the seven.
    BestFive,
}

impl Choice for DiceSelection {
    const NAMES: &[(&str, Self)] =
        &[("two-plus-three", Self::TwoPlusThree), ("best-five", Self::BestFive)];
}

/// Who wins when a seat's hand equals the dealer's.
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

/// The rules that decide how hands rank, whether the dealer qualifies and which dice are shown. The
/// exact counts depend only on these, and are cached by them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ShowdownRules {
    pub sides: u8,
    pub selection: DiceSelection,
    pub kickers: bool,
    pub low_straight: bool,
    pub dealer_qualifies: Category,
    pub shown: Shown,
}

impl ShowdownRules {
    pub(crate) fn positions(&self) -> usize {
        self.shown.positions(self.sides)
    }

    /// Finds a fault in the dice that are shown.
    fn conflict(&self) -> Option<Conflict> {
        let Shown { dealer, board } = self.shown;
        let cause = if dealer + board > MAX_SHOWN {
            format!(
                "dealer_shown ({dealer}) and board_shown ({board}) show {} dice, but at most \
                 {MAX_SHOWN} may be shown in all",
                dealer + board
            )
        } else if self.positions() > MAX_POSITIONS {
            format!(
                "with {}-sided dice, dealer_shown ({dealer}) and board_shown ({board}) make a table \
                 of {} positions, which is too large to hold; the limit is {}",
                self.sides,
                grouped(self.positions() as u64),
                grouped(MAX_POSITIONS as u64)
            )
        } else {
            return None;
        };
        Some(Conflict { keys: ["dealer_shown", "board_shown"], cause })
    }
}

/// All the house rules. The default is the published game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rules {
    pub showdown: ShowdownRules,
    pub ties: Ties,
    /// The play wager, in antes.
    pub play_wager: u8,
    /// The wager that a raise stakes instead, in antes, or 0 if there is no raising.
    pub raise_wager: u8,
    /// The odds paid on the play wager or raise, for a win with each category.
    pub pays: Prizes,
    pub commission: Share,
    /// The antes that every seat puts on the side bet. At 0 no seat makes the bet, but it still
    /// gets figures of its own if it has a prize.
    pub side_bet: u8,
    /// The antes paid to a seat that did not fold, for ending with each category.
    pub bonus: Prizes,
    /// The odds paid on the side bet for each category. Odds of 0 mean that the bet is lost.
    pub side: Prizes,
    pub antes: AnteLimits,
}

impl Rules {
    pub(crate) fn may_raise(&self) -> bool {
        self.raise_wager > 0
    }

    /// Returns `action`, unless it is a raise and these rules have none.
    pub(crate) fn check_action(&self, action: Action) -> Result<Action> {
        if action == Action::Raise && !self.may_raise() {
            refuse!("these rules have no raise; set raise_wager if the table allows one");
        }
        Ok(action)
    }

    pub(crate) fn offers_side_bet(&self) -> bool {
        self.side.iter().any(|&odds| odds > 0)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            showdown: ShowdownRules {
                sides: 12,
                selection: DiceSelection::TwoPlusThree,
                kickers: true,
                low_straight: false,
                dealer_qualifies: Category::HighDie,
                shown: Shown::default(),
            },
            ties: Ties::RollOff,
            play_wager: 1,
            raise_wager: 0,
            pays: [100; Category::COUNT],
            commission: Share::default(),
            side_bet: 0,
            bonus: [0; Category::COUNT],
            side: [0; Category::COUNT],
            antes: AnteLimits { min: 1, max: 100 },
        }
    }
}

/// `prize_key!(kind, "name", Category)` declares the key `kind.name`, where `kind` is also the
/// field of [`Rules`] that holds the prize. `prize_key!(kind)` is the help text for those keys.
macro_rules! prize_key {
    ($kind:ident, $name:literal, $category:ident) => {
        Key {
            name: concat!(stringify!($kind), ".", $name),
            help: prize_key!($kind),
            set: |rules, text| {
                let prize = PrizeKind::parse(stringify!($kind))?.parse_prize(text)?;
                rules.$kind[Category::$category as usize] = prize;
                Ok(())
            },
            get: |rules| RuleValue::Hundredths(rules.$kind[Category::$category as usize]),
        }
    };
    (pays) => {
        "Odds paid on the play wager for a win with this category: 0 to 10,000, or as 3:2"
    };
    (bonus) => {
        "Antes paid to a seat that does not fold and ends with this category, win or lose"
    };
    (side) => {
        "Odds paid on the side bet for ending with this category, folded or not; at 0 it is lost"
    };
}

impl RuleSet for Rules {
    const BOOK: &Rulebook = &Rulebook {
        name: "hand",
        alias: "common-mans-hand",
        title: "Common Man's Hand",
        players: 1..=MAX_SEATS,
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
        fold_menu: &[
            ("play_wager", &["4", "5"]),
            ("dealer_shown", &["1", "2"]),
            ("board_shown", &["3"]),
        ],
        exclusive_keys: &["dealer_shown", "board_shown"],
        whole_coin_menu: &[],
        in_whole_coins: None,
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
            set: |rules, text| DiceSelection::parse(text).map(|it| rules.showdown.selection = it),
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
        Key {
            name: "raise_wager",
            help: "Antes that may be staked in place of the play wager: above it, up to 10; 0 for none",
            set: |rules, text| parse_count(text, 0..=10).map(|n| rules.raise_wager = n as u8),
            get: |rules| RuleValue::Whole(rules.raise_wager.into()),
        },
        Key {
            name: "dealer_shown",
            help: "The dealer's dice that are rolled in the open before the players decide, 0 to 2",
            set: |rules, text| {
                parse_count(text, 0..=2).map(|n| rules.showdown.shown.dealer = n as u8)
            },
            get: |rules| RuleValue::Whole(rules.showdown.shown.dealer.into()),
        },
        Key {
            name: "board_shown",
            help: "Board dice rolled in the open before the players decide; at most 3 dice are shown in all",
            set: |rules, text| {
                let dice = parse_count(text, 0..=MAX_SHOWN.into());
                dice.map(|n| rules.showdown.shown.board = n as u8)
            },
            get: |rules| RuleValue::Whole(rules.showdown.shown.board.into()),
        },
        prize_key!(pays, "high-die", HighDie),
        prize_key!(pays, "pair", Pair),
        prize_key!(pays, "two-pair", TwoPair),
        prize_key!(pays, "three-of-a-kind", ThreeOfAKind),
        prize_key!(pays, "straight", Straight),
        prize_key!(pays, "full-house", FullHouse),
        prize_key!(pays, "four-of-a-kind", FourOfAKind),
        prize_key!(pays, "five-of-a-kind", FiveOfAKind),
        prize_key!(pays, "top-straight", TopStraight),
        prize_key!(pays, "five-aces", FiveAces),
        Key {
            name: "dealer_qualifies",
            help: "With less than this category the dealer pays antes and returns play wagers",
            set: |rules, text| Category::parse(text).map(|it| rules.showdown.dealer_qualifies = it),
            get: |rules| RuleValue::Name(rules.showdown.dealer_qualifies.name()),
        },
        Key {
            name: "commission",
            help: "The house's share of a player's winnings",
            set: |rules, text| {
                Share::new(&parse_share_below_one(text)?).map(|it| rules.commission = it)
            },
            get: |rules| RuleValue::Share(rules.commission),
        },
        Key {
            name: "side_bet",
            help: "Antes that every seat puts on the side bet, 0 to 10",
            set: |rules, text| parse_count(text, 0..=10).map(|n| rules.side_bet = n as u8),
            get: |rules| RuleValue::Whole(rules.side_bet.into()),
        },
        prize_key!(bonus, "high-die", HighDie),
        prize_key!(bonus, "pair", Pair),
        prize_key!(bonus, "two-pair", TwoPair),
        prize_key!(bonus, "three-of-a-kind", ThreeOfAKind),
        prize_key!(bonus, "straight", Straight),
        prize_key!(bonus, "full-house", FullHouse),
        prize_key!(bonus, "four-of-a-kind", FourOfAKind),
        prize_key!(bonus, "five-of-a-kind", FiveOfAKind),
        prize_key!(bonus, "top-straight", TopStraight),
        prize_key!(bonus, "five-aces", FiveAces),
        prize_key!(side, "high-die", HighDie),
        prize_key!(side, "pair", Pair),
        prize_key!(side, "two-pair", TwoPair),
        prize_key!(side, "three-of-a-kind", ThreeOfAKind),
        prize_key!(side, "straight", Straight),
        prize_key!(side, "full-house", FullHouse),
        prize_key!(side, "four-of-a-kind", FourOfAKind),
        prize_key!(side, "five-of-a-kind", FiveOfAKind),
        prize_key!(side, "top-straight", TopStraight),
        prize_key!(side, "five-aces", FiveAces),
        ante_key!(min),
        ante_key!(max),
    ];

    fn resolve_alias(name: &str) -> Option<String> {
        let (kind, category) = name.split_once('.')?;
        Some(format!("{kind}.{}", Category::named(category)?.name()))
    }

    fn whole_coin_step(&self, _: RangeInclusive<usize>) -> u64 {
        let from_hundredths = |hundredths: u32| ANTE / 100 * Net::from(hundredths);
        let wagers = [0, self.play_wager, self.raise_wager];
        // A win with no wager stands for an ante that is paid because the dealer does not qualify.
        let can_concede = self.showdown.dealer_qualifies > Category::HighDie;
        let wagers = wagers.into_iter().filter(|&antes| antes > 0 || can_concede);
        let wins = wagers.flat_map(|antes| {
            self.pays.map(|odds| ANTE + Net::from(antes) * from_hundredths(odds))
        });
        let prizes = self.bonus.into_iter().chain(self.side).map(from_hundredths);
        whole_coin_step(wins.map(|win| win - self.commission.of(win)).chain(prizes))
    }

    fn conflict(&self) -> Option<Conflict> {
        let Self { play_wager, raise_wager, side_bet, .. } = *self;
        if self.may_raise() && raise_wager <= play_wager {
            let cause = format!(
                "raise_wager ({raise_wager}) must be above play_wager ({play_wager}), or 0 for no raising"
            );
            return Some(Conflict { keys: ["raise_wager", "play_wager"], cause });
        }
        if side_bet > 0 && !self.offers_side_bet() {
            let cause = format!(
                "side_bet is {side_bet}, but the side bet has no prize; set one, such as side.five-aces=500"
            );
            return Some(Conflict { keys: ["side_bet"; 2], cause });
        }
        self.showdown.conflict().or_else(|| self.antes.conflict())
    }
}

/// A prize for each category, lowest category first, in hundredths: 150 is odds of 1.5 to 1, or a
/// bonus of 1.5 antes.
pub(crate) type Prizes = [u32; Category::COUNT];

/// A family of rule keys with a prize for each category of hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PrizeKind {
    /// `side.<category>`: the odds on the side bet.
    Side,
    /// `bonus.<category>`: antes paid to a seat that did not fold, win or lose.
    Bonus,
    /// `pays.<category>`: the odds on the play wager or raise.
    Pays,
}

impl Choice for PrizeKind {
    const NAMES: &[(&str, Self)] =
        &[("side", Self::Side), ("bonus", Self::Bonus), ("pays", Self::Pays)];
}

impl PrizeKind {
    /// The field of `rules` that holds the prizes of this kind.
    pub(crate) fn of(self, rules: &mut Rules) -> &mut Prizes {
        match self {
            Self::Side => &mut rules.side,
            Self::Bonus => &mut rules.bonus,
            Self::Pays => &mut rules.pays,
        }
    }

    /// Reads a prize of this kind, in hundredths.
    pub(crate) fn parse_prize(self, text: &str) -> Result<u32> {
        let prize = parse_odds(text)?;
        // `1 for 1` and `0 to 1` parse as 0 and mean that the stake comes back. But a side bet with
        // a prize of 0 is lost, so only a plain number may say 0.
        if self == Self::Side && prize == 0 && parse_decimal(text).is_err() {
            refuse!(
                "{} means that the stake comes back, but a side bet can only win or be lost; give \
                 a prize above that, or 0 for a loss",
                quoted(text)
            );
        }
        Ok(prize)
    }

    /// What the published game pays for every category. A category that pays this has no prize.
    pub(crate) fn published(self) -> u32 {
        self.of(&mut Rules::default())[0]
    }

    /// The names of this kind's ten keys, lowest category first.
    pub(crate) fn keys(self) -> [&'static str; Category::COUNT] {
        let is_ours = |key: &&str| key.split_once('.').is_some_and(|(kind, _)| kind == self.name());
        let mut keys = Rules::KEYS.iter().map(|key| key.name).filter(is_ours);
        std::array::from_fn(|_| keys.next().expect("each category has a key"))
    }
}
