//! `wordplay show`

use anyhow::{Context as _, Result};
use clap::Args;

use super::context::Context;
use super::options::PageFormat;
use super::word_options::WordOptions;
use crate::games::{self, Game};
use crate::lexicon::{Accents, Lexicon};
use crate::record::{GameRef, Numbered, Setup};
use crate::report::review::{self, Reviewed};
use crate::store::{Snapshot, State};
use crate::text::printable;

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay show
  wordplay show 12 --words animals.csv")]
pub(super) struct Arguments {
    /// The game's number in `history`, or its id [default: the latest game]
    number: Option<GameRef>,
    #[command(flatten)]
    source: WordOptions,
    /// For people or for scripts
    #[arg(long, default_value = "table")]
    format: PageFormat,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    context.reader()?.read(|db| {
        let game = match arguments.number {
            Some(number) => db.game(number)?,
            None => db
                .most_recent(State::Any)?
                .context("there is no game to show yet; `wordplay` starts one")?,
        };
        let kind = games::named(&game.record.setup.game)?;
        let reviewed = review(db, kind, &game, &arguments.source)?;
        match arguments.format {
            PageFormat::Json => context.output.json(&review::json(&game, &reviewed)),
            PageFormat::Table => context.output.print(&review::text(
                kind,
                &game,
                &reviewed,
                context.output.columns(),
            )),
        }
    })
}

fn review(
    db: &Snapshot<'_>,
    kind: &dyn Game,
    Numbered { number, record }: &Numbered,
    source: &WordOptions,
) -> Result<Reviewed> {
    let moves_only = |note| {
        Ok(Reviewed { review: kind.review(record, None)?, has_advice: false, note: Some(note) })
    };
    if !record.is_finished() {
        return moves_only(format!(
            "This game is unfinished, so there is no advice. To go on: wordplay resume {number}"
        ));
    }
    let Some((words, name)) = words_for(db, &record.setup, source)? else {
        let list = &record.setup.list;
        return moves_only(format!(
            "There is no review: the list {list} is not in this database. Name its file with --words."
        ));
    };
    let is_exact = record.setup.list_digest.as_deref() == Some(words.digest());
    let is_asked = record.setup.list == Setup::ASKED;
    let review = match kind.review(record, Some(&words)) {
        Ok(review) => review,
        Err(cause) => {
            let remedy = if is_asked { "a list that has the word" } else { "the game's own list" };
            return moves_only(format!(
                "There is no review with {name}: {cause}. --words takes {remedy}."
            ));
        }
    };
    let reason = match &record.setup.list_digest {
        _ if is_asked => "since a friend chose the word",
        Some(_) => "which differs from the game's own word list",
        None => "since the record does not say exactly which words it used",
    };
    let note = (!is_exact).then(|| format!("Reviewed with {name}, {reason}."));
    Ok(Reviewed { review, has_advice: true, note })
}

/// The words to review with, and what to call them.
fn words_for(
    db: &Snapshot<'_>,
    setup: &Setup,
    source: &WordOptions,
) -> Result<Option<(Lexicon, String)>> {
    if let Some(list) = source.read(Accents::exact_if(setup.has_exact_accents()))? {
        return Ok(Some((list.words, printable(&source.name()).into_owned())));
    }
    if setup.list == Setup::ASKED {
        return Ok(Some((Lexicon::english(), source.name())));
    }
    Ok(db.words_of(setup)?.map(|words| (words, format!("this release's {} list", setup.list))))
}
