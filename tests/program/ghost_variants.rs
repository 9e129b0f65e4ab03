//! Bluffs and Superghost, and advice that a person can use.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::harness::{Home, assert_has, column, seeded};
use crate::records::{ghost, with};
use crate::screens::transcript;

fn last_move(home: &Home, field: &str) -> Value {
    home.run("show").json()["review"]["moves"].as_array().unwrap().last().unwrap()[field].clone()
}

#[test]
fn the_variants_on_screen() {
    insta::assert_snapshot!(transcript(
        &Home::new(),
        &[
            "ghost A B C --bluff --min-length 4 < challenge help g x z challenge y g h challenge",
            "ghost A B --both-ends --min-length 4 --lives 2 < help h <g <q >o <x undo s t",
            "solve ghost ghos --both-ends",
        ]
    ));
}

#[test]
fn a_review_says_when_a_bluff_could_have_been_called() {
    let home = Home::new();
    home.run("ghost A B --bluff").typing("g x z challenge").ok();
    assert_has(
        &home.run("show").ok(),
        &[
            "· bluff",
            "a bluff",
            "Turning point: A played z at \"gx\", and the bluff lost the round; a challenge",
        ],
    );
    let game = &home.export()[0];
    assert_eq!(
        [&game["word"], &game["rules"]],
        [&json!("gxz"), &json!({ "bluff": true, "min_length": 2 })]
    );
    assert_eq!(home.run("stats ghost --by word").json(), json!({ "ghost": [] }));
}

#[test]
fn a_way_out_through_rare_words_is_no_slip() {
    let home = Home::new();
    home.run("ghost A B").typing("h e").ok();
    assert_eq!(last_move(&home, "better")["needs_rare_words"], true);
    assert_eq!(last_move(&home, "better")["word"], json!(null));

    home.run("ghost A B --min-length 4").typing("q u o t e").ok();
    assert_eq!(last_move(&home, "better")["needs_rare_words"], json!(null));
}

#[test]
fn a_record_whose_moves_break_its_rules_is_refused() {
    let (home, game) = (Home::new(), ghost(1, &[("A", 1), ("B", 2)]));
    for (rules, moves) in [
        (json!({}), "a<a"),
        (json!({}), "a?+"),
        (json!({ "both_ends": true }), "<aa"),
        (json!({ "bluff": true }), "a!xaaa"),
        (json!({ "bluff": true }), "?-"),
        (json!({ "bluff": true }), "a?+a"),
        (json!({ "bluff": true }), "a?"),
    ] {
        home.import(&[with(with(game.clone(), "rules", rules), "moves", moves)])
            .fails(1, &["against the rules"]);
    }
}

#[test]
fn a_bluff_stops_at_the_longest_fragment() {
    let home = Home::new();
    let out = home.run("ghost A B --bluff").typing(&format!("{}challenge", "x ".repeat(65))).ok();
    assert_has(&out, &["at most 64 letters", "A called the bluff"]);
    home.run("db check").ok();
}

#[cfg(unix)]
#[test]
fn on_the_full_screen_the_blank_shows_the_end_that_is_next() {
    let home = Home::new();
    let line = "ghost A B --both-ends --bluff --words ghost.txt";
    let mut pty = crate::pty::Pty::sized(&home, line, (40, 10), &[]);
    pty.see("← front").press("o").see("←   o   _").press("\x1b[D").see("_   o   →");
    pty.press("h").see("←   h   o   _").press("<\x1b[Cx?").page("Challenge?").press("y");
    pty.see("B called the bluff").page("play again").press("\x1b").ends_well();
    assert_eq!(column(&home.export(), "moves"), json!(["o<hx?-"]));
}

/// The rules, worked out afresh from every input: the fragment, the counts and the loser.
fn model(
    words: &[&String],
    players: usize,
    (bluff, both_ends): (bool, bool),
    typed: &[String],
) -> (usize, String, Vec<u32>, Option<usize>) {
    let leads_on = |part: &str| {
        words
            .iter()
            .any(|word| if both_ends { word.contains(part) } else { word.starts_with(part) })
    };
    // Each position, with the letters tried in its turn.
    let mut past = vec![(String::new(), vec![0; players], Vec::new())];
    for (index, line) in typed.iter().enumerate() {
        let (fragment, mut counts, mut tried) = past.last().unwrap().clone();
        let seat = fragment.len() % players;
        let (in_front, letter) = match line.as_str() {
            "undo" if past.len() > 1 => {
                past.pop();
                continue;
            }
            "challenge" if bluff && !fragment.is_empty() => {
                let loser = if leads_on(&fragment) { seat } else { (seat + players - 1) % players };
                return (index + 1, fragment, counts, Some(loser));
            }
            _ if line.len() == 1 => (false, line.as_str()),
            _ if line.len() == 2 && both_ends => {
                (line.starts_with('<') && !fragment.is_empty(), &line[1..])
            }
            _ => continue,
        };
        let longer =
            if in_front { format!("{letter}{fragment}") } else { format!("{fragment}{letter}") };
        if words.contains(&&longer) {
            return (index + 1, longer, counts, Some(seat));
        } else if bluff || leads_on(&longer) {
            past.push((longer, counts, Vec::new()));
        } else if !tried.contains(&(in_front, letter)) {
            counts[seat] += 1;
            tried.push((in_front, letter));
            past.push((fragment, counts, tried));
        }
    }
    let (fragment, counts, _) = past.pop().unwrap();
    (typed.len(), fragment, counts, None)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_mix_of_rules_agrees_with_a_model_and_resumes_reviews_and_imports(
        words in prop::collection::vec("[abc]{4,7}", 1..8),
        short in "[abc]{2,3}",
        typed in prop::collection::vec("[abc]|[abc]|[abcd]|<[abc]|<[abc]|>[abc]|undo|(challenge|a|b)", 0..30),
        (players, min_length, variant, pause) in (2..=4usize, 2..=4usize, any::<(bool, bool)>(), 0..6usize),
    ) {
        let (home, all) = (Home::new(), [words, vec![short]].concat());
        home.write("a.txt", all.join("\n"));
        let counting: Vec<_> = all.iter().filter(|word| word.len() >= min_length).collect();
        let (used, fragment, counts, loser) = model(&counting, players, variant, &typed);
        let mut lines = typed[..used].to_vec();
        lines.extend(loser.is_none().then(|| "resign".to_owned()));
        let flags = [if variant.0 { "--bluff" } else { "" }, if variant.1 { "--both-ends" } else { "" }].join(" ");
        let start = format!("ghost {} --words a.txt --min-length {min_length} {flags}", &"A B C D"[..2 * players - 1]);
        let (first, rest) = lines.split_at(pause.min(lines.len() - 1));
        home.run(&start).typing(&first.join(" ")).ok();
        home.run(if home.history().is_empty() { &start } else { "resume" }).typing(&rest.join(" ")).ok();

        let games = home.export();
        let seats = games[0]["players"].as_array().unwrap();
        prop_assert_eq!((&games[0]["word"], column(seats, "incorrect")), (&json!(fragment), json!(counts)));
        prop_assert_eq!(&seats[loser.unwrap_or(fragment.len() % players)]["result"], "lost");
        prop_assert!(home.run("show").json()["review"].is_object());
        let copy = Home::new();
        copy.run("import -").input(home.run("export").ok()).ok();
        prop_assert_eq!(copy.export(), games);
    }
}
