//! The pages of `stats`.

use maud::{Markup, html};

use super::{charts, empty, page, table};
use crate::lexicon::Source;
use crate::ranking::Leaderboard;
use crate::render::profile::{self, Chart, Fact};
use crate::render::{filter_label, leaderboards, nothing_yet, words};
use crate::report::profile::Profile;
use crate::report::words::WordTable;
use crate::store::Filter;
use crate::time::Day;

/// `top` makes it a chart for the wall, with few columns in large type.
pub(crate) fn leaderboards(boards: &[Leaderboard], filter: &Filter, top: Option<usize>) -> String {
    let played: Vec<_> = boards.iter().filter(|board| board.has_finished_games()).collect();
    let body = html! {
        @for board in &played { (leaderboard(board, top.is_some())) }
        @if played.is_empty() { (empty(&nothing_yet(filter))) }
    };
    let mut title = vec![top.map_or("Leaderboards".to_owned(), |top| format!("Top {top}"))];
    title.extend(filter.class.as_ref().map(|class| class.name.to_string()));
    title.extend(filter.list.as_ref().map(Source::title));
    page(&title.join(" · "), &filter_label(filter), body)
}

fn leaderboard(board: &Leaderboard, is_for_wall: bool) -> Markup {
    let (rows, mut cells) = (board.by_skill(), leaderboards::table_of(board));
    if is_for_wall {
        for heading in ["Rated", "Games", "Last", "Wrong", "Streak", "Best", "Open", "Matches"] {
            cells.remove_column(heading);
        }
    }
    let headings: Vec<_> = cells.columns.iter().map(|column| column.heading).collect();
    let wins = |index: usize| {
        let standing = &rows[index].standing;
        charts::bar(
            standing.win_rate(),
            if standing.played > 0 { 1.0 - standing.win_rate() } else { 0.0 },
        )
    };
    html! {
        section.board.wall[is_for_wall] {
            h2 { (board.game.title) }
            (table(&cells, Some(&wins)))
            p.note { (leaderboards::notes(board, &headings).join(" ")) " The solid part of a bar is the games won." }
        }
    }
}

pub(crate) fn words(tables: &[WordTable], filter: &Filter) -> String {
    let played: Vec<_> = tables.iter().filter(|words| !words.words.is_empty()).collect();
    let body = html! {
        @for words in &played {
            @let (title, cells) = words::table_of(words, filter);
            section { h2 { (words.game.title) " " (title) } (table(&cells, None)) }
        }
        @if played.is_empty() { (empty(&nothing_yet(filter))) }
    };
    page("Words", &filter_label(filter), body)
}

pub(crate) fn profile(whole: &Profile, today: Day) -> String {
    let body = html! {
        @if let Some(streak) = profile::daily_streak(whole) { p.lead { (streak) } }
        @for section in profile::sections(whole) {
            section.whole {
                h2 { (section.game) " " small { (section.standing) } }
                dl { @for (label, value) in &section.facts { div { dt { (label) } dd { (fact(value)) } } } }
                div.charts { @for chart in &section.charts {
                    @match chart {
                        Chart::Line(title, values) => (charts::line(title, values)),
                        Chart::Bars(title, bars) => (charts::bars(title, bars)),
                        Chart::Table(cells) => figure { (table(cells, None)) },
                    }
                } }
            }
        }
        @match profile::last_day(whole, today) {
            Some(last) => section.whole { h2 { "Activity " small { "up to " (last) } } (charts::calendar(&whole.activity, last)) },
            None => (empty(&nothing_yet(&whole.filter))),
        }
    };
    page(whole.player.as_str(), &filter_label(&whole.filter), body)
}

fn fact(fact: &Fact) -> Markup {
    match fact {
        Fact::Text(text) => html! { bdi { (text) } },
        Fact::Form(outcomes) => {
            html! { @for &outcome in outcomes { span class=(outcome.label()) { (profile::letter_of(outcome)) } } }
        }
    }
}
