use proptest::prelude::*;
use uuid::Uuid;

use super::{Correction, Corrections, Person};
use crate::name::PlayerName;
use crate::testing::seeded;

const GAME: Uuid = Uuid::nil();

/// `Red` is the first holder of that name, and `Red'` the second.
fn person(text: &str) -> Person {
    Person(text.trim_end_matches('\'').parse().unwrap(), text.matches('\'').count() as u32)
}

fn rename(from: &str, to: &str) -> Correction {
    Correction::Rename { from: person(from), to: person(to) }
}

fn merge(from: &str, to: &str) -> Correction {
    Correction::Merge { from: person(from), to: person(to) }
}

fn remove(name: &str, until: i64) -> Correction {
    Correction::Remove { person: person(name), until }
}

fn reassign(seat: usize, from: &str, to: &str) -> Correction {
    Correction::Reassign { game: GAME, seat, from: person(from), to: person(to) }
}

fn rename_list(digest: &str, from: &str, to: &str) -> Correction {
    Correction::RenameList { digest: digest.into(), from: from.into(), to: to.into() }
}

/// The corrections at the instants 10, 20, 30 and so on.
fn after<const N: usize>(log: [Correction; N]) -> Corrections {
    Corrections::new(&(10..).step_by(10).zip(log).collect::<Vec<_>>())
}

/// The names now, of a game that these people played at the instant `at`. `-` is an empty seat.
fn seats(corrections: &Corrections, at: i64, people: &[&str]) -> Vec<String> {
    let origins = people.iter().map(|name| Some(person(name))).collect();
    let names = corrections.players.seating(GAME, at, &origins).names;
    names.iter().map(|name| name.as_ref().map_or("-", PlayerName::as_str).to_owned()).collect()
}

#[test]
fn a_game_follows_renames_and_merges_but_a_newcomers_stays() {
    let corrections = after([rename("Rde", "Read"), merge("Read", "Red")]);
    assert_eq!(seats(&corrections, 0, &["Rde", "Rde'"]), ["Red", "Rde"]);
    assert!(corrections.conflicts.is_empty());
}

#[test]
fn two_players_can_swap_names() {
    let corrections = after([rename("A", "C"), rename("B", "A'"), rename("C", "B'")]);
    assert_eq!(seats(&corrections, 0, &["A", "B"]), ["B", "A"]);
}

#[test]
fn a_removal_takes_only_the_games_up_to_its_instant_under_any_former_name() {
    let corrections = after([rename("Guest", "Visitor"), remove("Visitor", 15)]);
    assert_eq!(seats(&corrections, 15, &["Guest", "Red"]), ["-", "Red"]);
    assert_eq!(seats(&corrections, 16, &["Guest", "Red"]), ["Visitor", "Red"]);
}

#[test]
fn merged_players_who_met_keep_both_names_in_that_game() {
    let corrections = after([merge("Red", "Blue")]);
    assert_eq!(seats(&corrections, 0, &["Red", "Blue"]), ["Red", "Blue"]);
    assert_eq!(seats(&corrections, 0, &["Red", "Gold"]), ["Blue", "Gold"]);
}

#[test]
fn of_two_renames_the_earlier_holds_and_of_two_reassignments_the_later() {
    let renamed = after([rename("Red", "Rose"), rename("Red", "Ruby")]);
    assert_eq!([seats(&renamed, 0, &["Red"]), seats(&renamed, 0, &["Ruby"])], [["Rose"]; 2]);
    let reassigned = after([reassign(0, "Red", "Blue"), reassign(0, "Red", "Gold")]);
    assert_eq!(seats(&reassigned, 0, &["Red"]), ["Gold"]);
    assert_eq!((renamed.conflicts.len(), reassigned.conflicts.len()), (1, 1));
}

#[test]
fn an_exported_game_goes_to_whoever_had_the_name_then() {
    let name: PlayerName = "Sam".parse().unwrap();
    let players = after([rename("Sam", "Samantha"), rename("Sam'", "Samuel")]).players;
    let then = [10, 11, 21].map(|at| players.new_name_at(&name, at).map(|name| name.to_string()));
    assert_eq!(then, [Some("Samantha".into()), Some("Samuel".into()), None]);
    // This Sam has old games too, so an old date says nothing.
    let players = after([rename("Sam", "Samantha"), rename("Samuel", "Sam'")]).players;
    assert_eq!(players.new_name_at(&name, 0), None);
}

#[test]
fn a_lists_rename_holds_for_its_words_alone_and_can_be_undone() {
    let lists = after([rename_list("one", "a", "b"), rename_list("one", "b", "c")]).lists;
    assert_eq!(
        [Some("one"), Some("two")].map(|words| lists.new_label("a", words)),
        [Some("c"), None]
    );
    let lists = after([rename_list("one", "a", "b"), rename_list("one", "b", "a")]).lists;
    assert_eq!(["a", "b"].map(|label| lists.new_label(label, Some("one"))), [None, Some("a")]);
}

fn correction() -> impl Strategy<Value = Correction> {
    let name = || prop::sample::select(&["A", "A'", "B", "B'", "C", "D"][..]);
    let label = || prop::sample::select(&["x", "y", "z"][..]);
    prop_oneof![
        (name(), name()).prop_map(|(from, to)| rename(from, to)),
        (name(), name()).prop_map(|(from, to)| merge(from, to)),
        (name(), 0..8_i64).prop_map(|(name, until)| remove(name, until)),
        (0..3_usize, name(), name()).prop_map(|(seat, from, to)| reassign(seat, from, to)),
        (label(), label()).prop_map(|(from, to)| rename_list("words", from, to)),
    ]
}

/// Few instants, so that many corrections share one.
fn log() -> impl Strategy<Value = Vec<(i64, Correction)>> {
    prop::collection::vec((0..8_i64, correction()), 0..14)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_order_of_the_same_log_gives_the_same_seats_and_labels(
        (log, shuffled) in log().prop_flat_map(|log| (Just(log.clone()), Just(log).prop_shuffle())),
        at in 0..8_i64,
    ) {
        let (ours, theirs) = (Corrections::new(&log), Corrections::new(&shuffled));
        prop_assert_eq!(seats(&ours, at, &["A", "B", "C"]), seats(&theirs, at, &["A", "B", "C"]));
        for label in ["x", "y", "z"] {
            let words = Some("words");
            prop_assert_eq!(ours.lists.new_label(label, words), theirs.lists.new_label(label, words));
        }
    }

    #[test]
    fn nobody_ever_has_two_seats_and_only_a_removal_empties_one(log in log(), at in 0..8_i64) {
        let mut names = seats(&Corrections::new(&log), at, &["A", "B", "C"]);
        let has_removal = log.iter().any(|(_, entry)| matches!(entry, Correction::Remove { .. }));
        names.retain(|name| name != "-");
        prop_assert!(has_removal || names.len() == 3);
        let different: std::collections::HashSet<_> = names.iter().collect();
        prop_assert_eq!(different.len(), names.len());
    }
}
