//! `wordplay show`

use anyhow::{Context as _, Result};
use clap::Args;

use super::context::Context;
use super::options::PageFormat;
use super::word_options::WordOptions;
use crate::games::{self, Game};
use crate::lexicon::{Accents, Lexicon};
use crate::record::{Numbered, Setup};
use crate::report::review::{self, Reviewed};
use crate::store::{Filter, Snapshot, State};

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay show
  wordplay show 12 --words animals.csv")]
pub(super) struct Arguments {
    /// The game's number in `history` [default: the latest game]
    number: Option<u32>,
    #[command(flatten)]
    source: WordOptions,
    /// For people or for scripts
    #[arg(long, default_value = "table")]
    format: PageFormat,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    context.reader()?.read(|db| {
        let game = match arguments.number {
            Some(number) => db.game(number.into())?,
            None => db
                .latest(&Filter::default(), State::Any)?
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
    match kind.review(record, Some(&words)) {
        Ok(review) => {
            let note = match &record.setup.list_digest {
                _ if is_exact => None,
                Some(_) => Some(format!(
                    "Reviewed with {name}, which differs from the game's own word list."
                )),
                None => {
                    Some(format!("Reviewed with {name}, since the game names no exact word list."))
                }
            };
            Ok(Reviewed { review, has_advice: true, note })
        }
        Err(cause) => moves_only(format!(
            "There is no review with {name}: {cause}. Name the game's own list with --words."
        )),
    }
}

/// The words to review with, and what to call them.
fn words_for(
    db: &Snapshot<'_>,
    setup: &Setup,
    source: &WordOptions,
) -> Result<Option<(Lexicon, String)>> {
    if let Some(list) = source.read(Accents::exact_if(setup.has_exact_accents()))? {
        return Ok(Some((list.words, crate::text::printable(&source.name()).into_owned())));
    }
    let label = if setup.list == Setup::ASKED { Lexicon::ENGLISH } else { &setup.list };
    let words = match db.words_of(setup)? {
        // A digest of other words rules out today's built-in list of the same name.
        None if setup.list_digest.is_none() => Lexicon::labelled(label),
        exact => exact,
    };
    Ok(words.map(|words| (words, format!("the {label} list"))))
}
