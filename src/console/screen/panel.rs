//! What stands below a board: in play the keyboard and a message, and afterwards some text.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::keys;
use super::layout::{Section, prose_width};
use super::theme::{Hue, STRONG, Theme};
use crate::games::hangman::LetterState;
use crate::render::ending::Verdict;

/// Texts are painted.
pub(super) enum Panel {
    Play {
        message: String,
    },
    Ending {
        verdict: Verdict,
        text: String,
    },
    /// Has room for this many rows, so that the board stays still from move to move.
    Review {
        text: String,
        rows: u16,
    },
}

impl Panel {
    pub fn is_in_play(&self) -> bool {
        matches!(self, Self::Play { .. })
    }

    /// The keyboard is left out if it takes more than `keyboard_rows`.
    pub fn sections(
        &self,
        alphabet: &[(char, LetterState)],
        keyboard_rows: u16,
        area: Rect,
        theme: Theme,
    ) -> Vec<Section<'static>> {
        let prose = |text: &str| theme.lines(text, prose_width(area));
        match self {
            Self::Play { message } => {
                let mut sizes = [true, false]
                    .into_iter()
                    .map(|is_roomy| keys::draw(alphabet, is_roomy, area.width, theme));
                let keyboard = sizes.find(|lines| lines.len() <= keyboard_rows.into());
                vec![
                    Section::centred(keyboard.unwrap_or_default()),
                    Section::centred(prose(message)),
                ]
            }
            Self::Ending { verdict, text } => {
                let mut headline = prose(&verdict.headline);
                if let [line] = &mut headline[..]
                    && verdict.is_celebration
                    && line.width() + 10 <= area.width.into()
                {
                    *line = Line::from(ratatui::text::Span::styled(
                        format!("  ★  {line}  ★  "),
                        theme.fill(Hue::GOLD),
                    ));
                } else {
                    headline = headline.into_iter().map(|line| line.patch_style(STRONG)).collect();
                }
                vec![Section::centred(headline), Section::centred(prose(text))]
            }
            Self::Review { text, rows } => {
                let mut lines = prose(text);
                lines.resize(lines.len().max((*rows).into()), Line::default());
                vec![Section::centred(lines)]
            }
        }
    }
}
