//! The pages of `progress`.

use maud::{Markup, html};

use super::{charts, empty, page};
use crate::render::chart::Bar;
use crate::render::progress::{self, TERM_LEGEND, WORD_LEGEND, sign_of};
use crate::report::progress::{Gradebook, ListProgress, Mark, PlayerProgress};
use crate::text::phrase::number;

/// As many columns as fit across a sheet of A4.
const MOST_WORDS: usize = 20;
const MOST_LISTS: usize = 12;

pub(crate) fn progress(book: &Gradebook) -> String {
    let body = match (progress::nothing_yet(book), book.one_list()) {
        (Some(line), _) => empty(&line),
        (None, Some(list)) => by_word(book, list),
        (None, None) => by_list(book),
    };
    let title = book.one_list().map_or("Progress", |list| list.source.name());
    page(title, &progress::period(book), body)
}

fn class_of(mark: Mark) -> &'static str {
    match mark {
        Mark::FirstTry => "mark won",
        Mark::Later => "mark later",
        Mark::Missed => "mark lost",
        Mark::Unseen => "mark unseen",
    }
}

fn by_word(book: &Gradebook, list: &ListProgress) -> Markup {
    let (words, hardest) = (progress::words_shown(list), progress::hardest(list));
    let parts: Vec<&[String]> =
        if words.is_empty() { vec![words] } else { words.chunks(MOST_WORDS).collect() };
    let clues: Vec<_> =
        words.iter().filter_map(|word| Some((word, list.saved.as_ref()?.clue(word)?))).collect();
    html! {
        p.lead { (progress::findings(book, list).join(" ")) }
        section {
            @for words in parts { div.scroll { table.grid {
                thead { tr {
                    th scope="col" { "Player" }
                    @for word in words { th.upright scope="col" { bdi { (word) } } }
                    @for total in ["Seen", "First try"] { th.upright scope="col" { bdi { (total) } } }
                } }
                tbody { @for (player, results) in book.players.iter().zip(&list.results) { tr {
                    th scope="row" { bdi { (player) } }
                    @for word in words { @let mark = Mark::of(results.get(word)); td class=(class_of(mark)) { (sign_of(mark)) } }
                    td.number { @if list.is_finished(results) { b { "all" } } @else { (number(results.len())) } }
                    td.number { (number(PlayerProgress::of(results).first_try)) }
                } } }
            } } }
            p.note.legend { @for (mark, meaning) in WORD_LEGEND { span { span class=(class_of(mark)) { (sign_of(mark)) } " " (meaning) } " " } }
        }
        @if !hardest.is_empty() { section.whole { h2 { "Hardest words" } (charts::bars("Won at the first try", &hardest)) } }
        @if !clues.is_empty() { section.whole { h2 { "Clues" } dl { @for (word, clue) in clues { div { dt { bdi { (word) } } dd { bdi { (clue) } } } } } } }
    }
}

fn by_list(book: &Gradebook) -> Markup {
    let finished = |list: &ListProgress| {
        let count = list.players_finished();
        Bar::share(list.source.name().to_owned(), count as u64, book.players.len() as u64)
    };
    html! {
        section {
            @for lists in book.lists.chunks(MOST_LISTS) { div.scroll { table.grid.term {
                thead { tr {
                    th scope="col" { "Player" }
                    @for list in lists { th.upright[lists.len() > 4] scope="col" { bdi { (list.source.name()) } " " span.note { "(" (number(list.words.len())) ")" } } }
                } }
                tbody { @for (index, player) in book.players.iter().enumerate() { tr {
                    th scope="row" { bdi { (player) } }
                    @for list in lists { @let (mark, cell) = progress::term_cell(list, &list.results[index]); td class=(class_of(mark)) { (cell) } }
                } } }
            } } }
            p.note { (TERM_LEGEND) " In brackets: the list's words." }
        }
        section.whole { h2 { "Lists" } (charts::bars("Players who have finished", &Vec::from_iter(book.lists.iter().map(finished)))) }
    }
}
