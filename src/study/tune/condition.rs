//! The conditions from which the searches build rules of thumb and checklists.

use std::fmt;

use crate::hand::{DecisionList, Shown, StartingHand, Strategy, Variable};

/// What a condition looks at. In each position it has a *level*, which is a small whole number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Measure {
    Value(Variable),
    /// An own die against a shown one. The level is 0 if it is lower, 1 if equal, and 2 if higher.
    Versus(Variable, Variable),
}

impl Measure {
    /// Every measure that tells something where these dice are `shown`.
    pub(super) fn all(shown: Shown) -> Vec<Self> {
        use Variable::{BoardHigh, DealerHigh, DealerLow, High, Low};
        let is_known = |variable: &Variable| match variable {
            // If the dealer shows one die, it is the higher and the lower at once.
            DealerLow => shown.dealer == 2,
            _ => variable.needs().dealer <= shown.dealer && variable.needs().board <= shown.board,
        };
        let mut all: Vec<_> = Variable::ALL.into_iter().filter(is_known).map(Self::Value).collect();
        let mut comparisons = Vec::new();
        if shown.dealer > 0 {
            comparisons.extend([(High, DealerHigh), (Low, DealerLow)]);
        }
        if shown.dealer > 1 {
            comparisons.extend([(High, DealerLow), (Low, DealerHigh)]);
        }
        if shown.board > 0 {
            comparisons.extend([(High, BoardHigh), (Low, BoardHigh)]);
        }
        all.extend(comparisons.into_iter().map(|(own, die)| Self::Versus(own, die)));
        all
    }

    #[inline]
    pub(super) fn level(self, position: &StartingHand) -> u8 {
        match self {
            Self::Value(variable) => variable.of(position),
            Self::Versus(own, shown) => (own.of(position).cmp(&shown.of(position)) as i8 + 1) as u8,
        }
    }

    pub(super) fn is(self, relation: Relation, level: u8) -> Condition {
        Condition { measure: self, relation, level }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Below,
    AtLeast,
    Exactly,
    OtherThan,
}

/// A test of what a seat can see: that a measure stands in some relation to a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub measure: Measure,
    pub relation: Relation,
    pub level: u8,
}

impl Condition {
    #[inline]
    pub(super) fn holds(self, position: &StartingHand) -> bool {
        self.holds_at(self.measure.level(position))
    }

    #[inline]
    pub(super) fn holds_at(self, level: u8) -> bool {
        match self.relation {
            Relation::Below => level < self.level,
            Relation::AtLeast => level >= self.level,
            Relation::Exactly => level == self.level,
            Relation::OtherThan => level != self.level,
        }
    }

    /// How hard the condition is to use at a table. Looking at a die is easier than adding two, and
    /// adding is easier than subtracting, or than looking across the table. A bound is easier to
    /// remember than one value that is singled out, and what is so is easier than what is not.
    pub(super) fn effort(self) -> u8 {
        let looking = match self.measure {
            Measure::Value(Variable::Pair) => 0,
            Measure::Value(Variable::High) => 1,
            Measure::Value(Variable::Low) => 2,
            Measure::Value(Variable::Sum | Variable::DealerPair | Variable::BoardPair) => 3,
            Measure::Value(_) => 4,
            Measure::Versus(..) => 5,
        };
        let comparing = match (self.relation, self.measure) {
            (Relation::Below, Measure::Value(variable)) if variable.is_yes_or_no() => 1,
            (Relation::Below | Relation::AtLeast, _) => 0,
            (Relation::Exactly, _) => 3,
            (Relation::OtherThan, _) => 6,
        };
        looking + comparing
    }
}

/// The condition in the syntax of a strategy expression.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { measure, relation, level } = *self;
        let operator = match relation {
            Relation::Below => "<",
            Relation::AtLeast => ">=",
            Relation::Exactly => "==",
            Relation::OtherThan => "!=",
        };
        match (measure, relation) {
            (Measure::Versus(own, shown), _) => {
                let operator = match (relation, level) {
                    (Relation::Below, 2) => "<=",
                    (Relation::AtLeast, 2) => ">",
                    _ => operator,
                };
                write!(f, "{} {operator} {}", own.name(), shown.name())
            }
            (Measure::Value(variable), _) if variable.is_yes_or_no() => {
                let not = if self.holds_at(1) { "" } else { "not " };
                write!(f, "{not}{}", variable.name())
            }
            (Measure::Value(it @ (Variable::Gap | Variable::DealerHigh)), Relation::Below) => {
                write!(f, "{} <= {}", it.name(), level - 1)
            }
            (Measure::Value(variable), _) => write!(f, "{} {operator} {level}", variable.name()),
        }
    }
}

/// The test of a line that a search writes: one condition, or two that must both hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Test(pub(super) Condition, pub(super) Option<Condition>);

impl Test {
    pub(super) fn new(first: Condition, second: Condition) -> Self {
        Self(first, Some(second).filter(|&second| second != first))
    }

    pub(crate) fn conditions(&self) -> impl Iterator<Item = Condition> + use<> {
        [self.0].into_iter().chain(self.1)
    }

    /// The number of conditions, and then their effort. The less, the plainer.
    pub(super) fn complexity(&self) -> (usize, u8) {
        (self.conditions().count(), self.conditions().map(Condition::effort).sum())
    }
}

impl Strategy for Test {
    fn name(&self) -> String {
        self.conditions().map(|it| it.to_string()).collect::<Vec<_>>().join(" and ")
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        self.conditions().all(|condition| condition.holds(hand))
    }
}

/// A checklist that a search has written, or a rule of thumb in the form of one.
pub(crate) type List = DecisionList<Test>;
