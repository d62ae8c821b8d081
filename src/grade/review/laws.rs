//! The laws of review, tried on generated days of marking: three markers work in copies of one class,
//! at times from a page that is out of date, and now and then take in each other's copies.

use std::collections::HashSet;

use serde_json::{Value as Json, json};

use super::rows::Typed;
use super::{Action, Review, Seen, Shown, Standing, edits, fold};
use crate::dice::Dice;
use crate::grade::attendance::{Attendance, Known};
use crate::grade::rubric::{Criterion, Rubric};

const STUDENTS: [&str; 2] = ["Rook", "Wren"];
const COMMENTS: [&str; 3] = ["long", "names", "layout"];
const DAYS: u64 = 1000;

struct Class {
    attendance: Attendance,
    rubric: Rubric,
    shown: Shown,
    sheet: Typed,
}

impl Class {
    fn new() -> Class {
        let known = |key: &str| Known { keys: vec![key.to_owned()], ..Known::default() };
        let criterion = |name: &str, bonus| Criterion { name: name.to_owned(), max: 10.0, bonus };
        let mut rubric = Rubric::default();
        rubric.criteria = vec![criterion("style", false), criterion("extra", true)];
        let maxima = [("style", 10.0), ("extra", 10.0), ("override", 110.0)];
        let maxima = maxima.map(|(heading, most)| (heading.to_owned(), most)).into();
        Class {
            attendance: Attendance::of_everyone(STUDENTS.map(known).into()),
            rubric,
            shown: Shown { maxima, ..Shown::default() },
            sheet: Typed::default(),
        }
    }

    fn reviews(&self, journal: &[Action]) -> Vec<Review> {
        let standing = Standing::of(journal.iter(), &self.sheet, &self.attendance);
        (0..STUDENTS.len()).map(|n| fold(&standing, n, &self.shown, &self.rubric)).collect()
    }

    /// What the desk would save for a marker who sees this journal. `None` if it would refuse.
    fn act(&self, journal: &[Action], request: Json, dice: &mut Dice) -> Option<Action> {
        let Class { attendance, rubric, shown, sheet } = self;
        let owner = request["edits"][0]["owner"].as_str().unwrap_or_default();
        let (on_show, work) = (attendance.place(owner), &|_| Some((shown, &[][..])));
        let seen = Seen { journal, sheet, attendance, rubric, on_show, work };
        // The markers' clocks do not agree.
        let blank = Action::new(
            dice.roll().to_string(),
            dice.pick(&["Ada", "Ben"])?.to_string(),
            dice.below(9).to_string(),
        );
        edits::action(blank, serde_json::from_value(request).unwrap(), &seen).ok()
    }
}

fn set(owner: &str, topic: Json, value: Json) -> Json {
    json!({ "kind": "set", "edits": [{ "owner": owner, "topic": topic, "value": value }] })
}

fn typed(student: &str, criterion: &str, points: usize) -> Json {
    let topic = json!({ "kind": "criterion", "name": criterion });
    set(student, topic, json!({ "kind": "mark", "points": points }))
}

fn wording(comment: &str, dice: &mut Dice) -> Json {
    let points = 1.0 + dice.below(3) as f64;
    let (criterion, points) =
        if dice.below(4) == 0 { ("extra", points) } else { ("style", -points) };
    let value =
        json!({ "kind": "wording", "text": comment, "points": points, "criterion": criterion });
    set("", json!({ "kind": "comment", "id": comment }), value)
}

fn any_request(journal: &[Action], dice: &mut Dice) -> Json {
    let (student, comment) = (*dice.pick(&STUDENTS).unwrap(), *dice.pick(&COMMENTS).unwrap());
    let pin = json!({ "kind": "pin", "file": "", "line": null, "comment": comment });
    let style = json!({ "kind": "criterion", "name": "style" });
    match dice.below(12) {
        0..=2 => set(student, pin, json!({ "kind": "pinned" })),
        3 => set(student, pin, Json::Null),
        4 | 5 => {
            set(student, style, json!({ "kind": "mark", "points": 0, "follows_comments": true }))
        }
        6 => typed(student, "style", dice.below(11)),
        7 => typed(student, "extra", dice.below(3)),
        8 => set(student, style, Json::Null),
        9 => {
            let value =
                json!({ "kind": "override", "points": 50 + dice.below(2), "reason": "Late" });
            set(student, json!({ "kind": "override", "check": null }), value)
        }
        10 => wording(comment, dice),
        _ => json!({ "kind": "undo", "action": dice.pick(journal).map(|one| &one.id) }),
    }
}

struct Day {
    copies: [Vec<Action>; 3],
    /// The class as each marker saw it just after each of their own actions.
    sights: Vec<Vec<Review>>,
}

fn day(class: &Class, dice: &mut Dice) -> Day {
    let start = COMMENTS.map(|one| class.act(&[], wording(one, dice), dice).unwrap());
    let mut day = Day { copies: [(); 3].map(|()| start.to_vec()), sights: Vec::new() };
    for _ in 0..dice.below(24) {
        let marker = dice.below(3);
        if dice.below(6) == 0 {
            let ids =
                HashSet::<String>::from_iter(day.copies[marker].iter().map(|one| one.id.clone()));
            let other = day.copies[dice.below(3)].clone();
            day.copies[marker].extend(other.into_iter().filter(|one| !ids.contains(&one.id)));
            continue;
        }
        let copy = &mut day.copies[marker];
        let unseen = if dice.below(4) == 0 { dice.below(3) } else { 0 };
        let seen = &copy[..start.len().max(copy.len() - unseen)];
        if let Some(action) = class.act(seen, any_request(seen, dice), dice) {
            day.sights.push(class.reviews(&[seen, std::slice::from_ref(&action)].concat()));
            copy.push(action);
        }
    }
    day
}

fn for_each_day(mut law: impl FnMut(&Class, Day, &mut Dice, u64)) {
    let class = Class::new();
    for seed in 0..DAYS {
        let mut dice = Dice::new(seed);
        law(&class, day(&class, &mut dice), &mut dice, seed);
    }
}

#[test]
fn the_order_of_actions_and_of_merges_does_not_matter() {
    for_each_day(|class, day, dice, seed| {
        let mut merged = day.copies.concat();
        let reviews = class.reviews(&merged);
        dice.shuffle(&mut merged);
        assert_eq!(class.reviews(&merged), reviews, "seed {seed}");
    });
}

#[test]
fn merging_twice_changes_nothing() {
    for_each_day(|class, Day { copies: [ours, theirs, _], .. }, _, seed| {
        let (once, twice) = ([&ours[..], &theirs].concat(), [&ours[..], &theirs, &theirs].concat());
        assert_eq!(class.reviews(&twice), class.reviews(&once), "seed {seed}");
    });
}

#[test]
fn no_points_are_taken_that_nobody_saw() {
    let (mut counted, mut held_back) = (0, 0);
    for_each_day(|class, day, _, seed| {
        for (n, review) in class.reviews(&day.copies.concat()).iter().enumerate() {
            if !review.conflicts.is_empty() {
                held_back += 1;
                continue;
            }
            let was_seen =
                |fits: &dyn Fn(&Review) -> bool| day.sights.iter().any(|all| fits(&all[n]));
            for (name, mark) in &review.marks {
                let under = |one: &Review| {
                    let own = one
                        .comments
                        .iter()
                        .filter(|comment| comment.criterion.as_ref() == Some(name));
                    own.map(|comment| comment.points).sum::<f64>()
                };
                let has_mark = |one: &Review| one.marks.get(name) == Some(mark);
                assert!(was_seen(&has_mark), "seed {seed}: nobody saw {mark} for {name}");
                // The comments that the student reads make the mark, or else its giver saw them.
                let start = if name == "style" { 10.0 } else { 0.0 };
                let adds_up = (start + under(review)).clamp(0.0, 10.0) == *mark;
                assert!(
                    adds_up || was_seen(&|one| has_mark(one) && under(one) == under(review)),
                    "seed {seed}"
                );
                counted += 1;
            }
        }
    });
    assert!(counted > 100 && held_back > 100, "{counted} counted, {held_back} held back");
}

#[test]
fn a_mark_that_is_typed_is_that_mark_and_stays_so_whatever_its_giver_does_with_comments() {
    for_each_day(|class, day, dice, seed| {
        let mut journal = day.copies.concat();
        let pin = json!({ "kind": "pin", "file": "", "line": null, "comment": "long" });
        let pin = set("Rook", pin, json!({ "kind": "pinned" }));
        for request in [typed("Rook", "style", 7), pin, wording("long", dice)] {
            journal.extend(class.act(&journal, request, dice));
            assert_eq!(class.reviews(&journal)[0].marks.get("style"), Some(&7.0), "seed {seed}");
        }
    });
}

#[test]
fn undoing_an_action_at_once_leaves_all_as_it_was() {
    let mut undone = 0;
    for_each_day(|class, day, dice, seed| {
        let mut journal = day.copies.concat();
        let (before, request) = (class.reviews(&journal), any_request(&journal, dice));
        let Some(action) = class.act(&journal, request, dice).filter(|one| one.undoes.is_empty())
        else {
            return;
        };
        let request = json!({ "kind": "undo", "action": action.id });
        journal.push(action);
        journal.push(class.act(&journal, request, dice).unwrap());
        assert_eq!(class.reviews(&journal), before, "seed {seed}");
        undone += 1;
    });
    assert!(undone > DAYS / 2);
}
