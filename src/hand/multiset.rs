//! Lists and numbers rolls without regard to the order of the dice, that is, as multisets. Five
//! twelve-sided dice make 4,368 boards, and two make 78 starting hands.
//!
//! Faces count from 0 here. A roll's index is its position in [`all`]. The combinatorial number
//! system gives that without a table: sort the dice, and for the `k`th lowest add the number of
//! rolls of `k` dice that show only lower faces.

/// Every roll of `N` dice, each sorted from low to high, in index order.
pub(super) fn all<const N: usize>(sides: u8) -> impl Iterator<Item = [u16; N]> + Clone {
    std::iter::successors(Some([0; N]), move |&(mut dice)| {
        let ceiling = |at: usize| dice.get(at + 1).copied().unwrap_or(u16::from(sides) - 1);
        let raised = (0..N).find(|&at| dice[at] < ceiling(at))?;
        dice[raised] += 1;
        dice[..raised].fill(0);
        Some(dice)
    })
}

/// Every roll of `dice` dice, up to five, as [`all`] lists them. The rest of each array is 0.
pub(super) fn of_size(dice: u8, sides: u8) -> Vec<[u16; 5]> {
    fn padded<const N: usize>(sides: u8) -> Vec<[u16; 5]> {
        let pad = |roll: [u16; N]| std::array::from_fn(|at| roll.get(at).copied().unwrap_or(0));
        all(sides).map(pad).collect()
    }
    let by_size = [padded::<0>, padded::<1>, padded::<2>, padded::<3>, padded::<4>, padded::<5>];
    by_size[usize::from(dice)](sides)
}

/// The number of rolls of `dice` dice.
pub(super) fn count(dice: u8, sides: u8) -> usize {
    (0..usize::from(dice))
        .fold(1, |rolls, so_far| rolls * (usize::from(sides) + so_far) / (so_far + 1))
}

/// The number of orders in which the `sorted` dice can be rolled.
pub(super) fn ways(sorted: &[u16]) -> u64 {
    let factorial = |n: usize| (1..=n as u64).product::<u64>();
    let repeats = sorted.chunk_by(|a, b| a == b).map(|run| factorial(run.len()));
    factorial(sorted.len()) / repeats.product::<u64>()
}

/// Converts faces that count from 0 to the faces on the dice, which count from 1.
pub(super) fn faces<const N: usize>(dice: [u16; N]) -> [u8; N] {
    dice.map(|die| die as u8 + 1)
}

/// The index of two dice in either order.
#[inline(always)]
pub(super) fn hand_index(one: u16, other: u16) -> u16 {
    one.min(other) + twos(one.max(other))
}

/// The index of three dice that are sorted from low to high.
#[inline(always)]
pub(super) fn triple_index([a, b, c]: [u16; 3]) -> u16 {
    a + twos(b) + threes(c)
}

/// The index of five dice in any order.
#[inline(always)]
pub(super) fn board_index([a, b, c, d, e]: [u16; 5]) -> u16 {
    // Sort with a sorting network, because it has no branches.
    let ordered = |x: u16, y: u16| (x.min(y), x.max(y));
    let ((a, d), (b, e)) = (ordered(a, d), ordered(b, e));
    let ((a, c), (b, d)) = (ordered(a, c), ordered(b, d));
    let ((a, b), (c, e)) = (ordered(a, b), ordered(c, e));
    let ((b, c), (d, e)) = (ordered(b, c), ordered(d, e));
    let (c, d) = ordered(c, d);
    a + twos(b) + threes(c) + fours(d) + fives(e)
}

// How many rolls of two, three, four and five dice show only faces below `face`.

#[inline(always)]
fn twos(face: u16) -> u16 {
    face * (face + 1) / 2
}

#[inline(always)]
fn threes(face: u16) -> u16 {
    twos(face) * (face + 2) / 3
}

#[inline(always)]
fn fours(face: u16) -> u16 {
    threes(face) * (face + 3) / 4
}

#[inline(always)]
fn fives(face: u16) -> u16 {
    // The product can overflow 16 bits, but it is a multiple of 5 and the quotient fits. So
    // multiplying by the inverse of 5 modulo 2^16 gives the quotient.
    const INVERSE_OF_FIVE: u16 = 52_429;
    fours(face).wrapping_mul(face + 4).wrapping_mul(INVERSE_OF_FIVE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indices_follow_the_enumeration_up_to_the_largest_die() {
        assert!(all(20).map(|[low, high]| hand_index(high, low)).eq(0..210));
        assert!(all(20).map(triple_index).eq(0..1540));
        assert!(all(20).map(board_index).eq(0..42_504));
    }

    #[test]
    fn each_board_is_reached_in_as_many_orders_as_it_has_ways() {
        let mut reached = vec![0; all::<5>(7).count()];
        for roll in 0..7u16.pow(5) {
            reached
                [usize::from(board_index([1, 7, 49, 343, 2401].map(|place| roll / place % 7)))] +=
                1;
        }
        assert!(all::<5>(7).map(|board| ways(&board)).eq(reached));
    }
}
