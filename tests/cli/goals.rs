//! `--betting best`, which plans each ante for the best chance of reaching a goal.

use crate::support::{WorkDir, assert_says, metric, number};

const BEST: &str =
    "bankroll hand --set ties=dealer --purse 50 --goal 200 --betting best --trials 5k --seed 1";

#[test]
fn the_plan_is_solved_played_and_listed() {
    let dir = WorkDir::new();
    let rows = dir.rows(BEST);
    let goal = metric(&rows, "1", "goal_rate");
    assert_eq!(goal["exact"], "0.243173357796");
    assert!(number(goal, "z").abs() < 4.0);
    let plan = dir.rows(&format!("{BEST} --table plan"));
    let first = plan.iter().find(|row| row["purse"] == "50").unwrap();
    assert_eq!(
        (plan.len(), &first["rounds_left"][..], &first["goal_rate"]),
        (120 * 198, "120", &goal["exact"])
    );
    // The snapshot `bankroll_hand_best_plan` advises the same opening ante.
    assert_eq!(first["ante"], "25");
}

#[test]
fn a_goal_that_is_missing_or_too_large_is_refused() {
    let dir = WorkDir::new();
    dir.fails(2, "bankroll hand --betting best", &["needs a goal"]);
    dir.fails(
        2,
        "bankroll hand --betting best --goal 1B",
        &["too large", "up to 50,000 would fit"],
    );
    dir.write("crowd.csv", "guest,per_night,purse,ante,betting,goal\na,1,50,1,best,\n");
    dir.fails(2, "takings hand --crowd crowd.csv", &["crowd.csv, line 2", "needs a goal"]);
    dir.write("crowd.csv", "guest,per_night,purse,ante,betting,goal\na,1,50,1,best,1B\n");
    dir.fails(2, "limits hand --crowd crowd.csv", &["crowd.csv, line 2", "too large"]);
}

#[test]
fn guests_may_bet_best_in_either_game() {
    let dir = WorkDir::new();
    dir.write(
        "crowd.csv",
        "guest,per_night,purse,ante,strategy,betting,goal\na,9,50,5,sum:9,best,120\n",
    );
    for game in ["hand --set commission=5%", "craps --set rake=5% --set start=fixed"] {
        for command in ["takings", "limits"] {
            let text =
                dir.ok(&format!("{command} {game} --crowd crowd.csv --nights 2 --trials 100 -v"));
            assert_says(&text, &["Simulation agrees"]);
        }
    }
}
