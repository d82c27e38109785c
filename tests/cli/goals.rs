//! `--betting best`.

use crate::support::{Desk, assert_says, metric, number};

const BEST: &str =
    "bankroll hand --set ties=dealer --purse 50 --goal 200 --betting best --trials 5k --seed 1";

#[test]
fn the_plan_is_solved_played_worded_and_listed() {
    let desk = Desk::new();
    let rows = desk.rows(BEST);
    let goal = metric(&rows, "1", "goal_rate");
    assert_eq!(goal["exact"], "0.243173357796");
    assert!(number(goal, "z").abs() < 4.0);
    let plan = desk.rows(&format!("{BEST} --table plan"));
    let first = plan.iter().find(|row| row["purse"] == "50").unwrap();
    assert_eq!(
        (plan.len(), &first["rounds_left"][..], &first["goal_rate"]),
        (120 * 198, "120", &goal["exact"])
    );
    let opening =
        format!("Start with an ante of {}. Betting a flat 1 reaches it on", first["ante"]);
    assert_says(&desk.ok(BEST), &["reaches the goal on 24.32%", &opening, "5 rounds left"]);
}

#[test]
fn a_goal_that_is_missing_too_far_or_out_of_reach_is_said_to_be() {
    let desk = Desk::new();
    desk.fails(2, "bankroll hand --betting best", &["needs a goal"]);
    desk.fails(
        2,
        "bankroll hand --betting best --goal 1B",
        &["too large", "up to 50,000 would fit"],
    );
    assert_says(
        &desk.ok("bankroll hand --betting best --goal 900 --night-rounds 2 --trials 9"),
        &["goal on 0%", "No way of betting can reach"],
    );
    desk.write("crowd.csv", "guest,per_night,purse,ante,betting,goal\na,1,50,1,best,\n");
    desk.fails(2, "takings hand --crowd crowd.csv", &["crowd.csv, line 2", "needs a goal"]);
    desk.write("crowd.csv", "guest,per_night,purse,ante,betting,goal\na,1,50,1,best,1B\n");
    desk.fails(2, "limits hand --crowd crowd.csv", &["crowd.csv, line 2", "too large"]);
}

#[test]
fn guests_may_bet_best_in_either_game() {
    let desk = Desk::new();
    desk.write(
        "crowd.csv",
        "guest,per_night,purse,ante,strategy,betting,goal\na,9,50,5,sum:9,best,120\n",
    );
    for game in ["hand --set commission=5%", "craps --set rake=5% --set start=fixed"] {
        for command in ["takings", "limits"] {
            let text =
                desk.ok(&format!("{command} {game} --crowd crowd.csv --nights 2 --trials 100"));
            assert_says(&text, &["Simulation agrees"]);
        }
    }
}
