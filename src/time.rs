//! Times and days. This is the only file that knows chrono, which its authors have deprecated.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::{Duration, SystemTime};

use chrono::{
    DateTime, Datelike, Days, FixedOffset, Local, NaiveDate, NaiveTime, SecondsFormat, SubsecRound,
    Weekday,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use uuid::{ContextV7, Uuid};

use crate::text::quoted;

pub(crate) const NANOS_A_DAY: i64 = 86_400 * 1_000_000_000;

/// From 1970 to the end of 2261, in nanoseconds. A later year would not fit in an `i64`.
const INSTANTS: RangeInclusive<i64> = 0..=9_214_646_400_000_000_000;

thread_local! {
    /// Keeps the ids of one millisecond in order.
    static ORDER: ContextV7 = const { ContextV7::new() };
}

#[derive(Debug, thiserror::Error)]
#[error("the computer's clock is outside the years 1970 to 2261; set it, and try again")]
pub(crate) struct BadClock;

/// `None` if the clock is set before 1970, where chrono's own `now` would panic.
fn local_now() -> Option<DateTime<Local>> {
    let since_1970 = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).ok()?;
    let seconds = since_1970.as_secs().try_into().ok()?;
    Some(DateTime::from_timestamp(seconds, since_1970.subsec_nanos())?.with_timezone(&Local))
}

/// An instant, with the UTC offset of the place where it happened.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timestamp {
    time: DateTime<FixedOffset>,
    /// RFC 3339 can write one time in several ways, such as with `Z` or `+00:00`. An export gives
    /// back the way that was imported.
    written: String,
}

impl Timestamp {
    pub fn now() -> Result<Self, BadClock> {
        let now = local_now()
            .filter(|now| now.timestamp_nanos_opt().is_some_and(|nanos| INSTANTS.contains(&nanos)));
        Ok(Self::to_the_millisecond(now.ok_or(BadClock)?.fixed_offset()))
    }

    /// In UTC, from nanoseconds since 1970.
    pub fn of_instant(instant: i64) -> Self {
        Self::to_the_millisecond(DateTime::from_timestamp_nanos(instant).fixed_offset())
    }

    fn to_the_millisecond(time: DateTime<FixedOffset>) -> Self {
        let written = time.to_rfc3339_opts(SecondsFormat::Millis, false);
        Self { time: time.trunc_subsecs(3), written }
    }

    /// A new id that sorts by this time. uuid's own clock panics before 1970.
    pub fn new_id(&self) -> Uuid {
        let since_1970 = Duration::from_nanos(self.instant().max(0).unsigned_abs());
        let (seconds, nanos) = (since_1970.as_secs(), since_1970.subsec_nanos());
        ORDER.with(|order| Uuid::new_v7(uuid::Timestamp::from_unix(order, seconds, nanos)))
    }

    /// Reads RFC 3339, which allows small letters, and a space between the date and the time.
    pub fn parse(text: &str) -> Result<Self, String> {
        Ok(Self { time: read_time(text)?, written: text.to_ascii_uppercase().replace(' ', "T") })
    }

    /// Reads back [`Timestamp::as_str`], which needs no tidying.
    pub fn stored(text: &str) -> Result<Self, String> {
        Ok(Self { time: read_time(text)?, written: text.to_owned() })
    }

    pub fn as_str(&self) -> &str {
        &self.written
    }

    /// Nanoseconds since 1970, which put games in order.
    pub fn instant(&self) -> i64 {
        self.time.timestamp_nanos_opt().unwrap_or_default()
    }

    /// The date at the place where it happened, whatever this machine's time zone is.
    pub fn day(&self) -> Day {
        Day(self.time.date_naive())
    }

    /// The date and the time of day at that place, such as `2026-03-01` and `19:04`.
    pub fn day_and_minute(&self) -> (&str, &str) {
        (self.written.get(..10).unwrap_or_default(), self.written.get(11..16).unwrap_or_default())
    }

    pub fn seconds_after(&self, other: &Self) -> f64 {
        self.instant().saturating_sub(other.instant()) as f64 / 1e9
    }
}

fn read_time(text: &str) -> Result<DateTime<FixedOffset>, String> {
    let time = DateTime::parse_from_rfc3339(text).ok().filter(|_| text.is_ascii());
    let Some(time) = time else {
        return Err(format!("{} is not a time like 2026-03-01T19:04:11+01:00", quoted(text)));
    };
    if time.timestamp_nanos_opt().is_none() {
        return Err(format!("{} is outside the years 1678 to 2261", quoted(text)));
    }
    Ok(time)
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.written)
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A calendar date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Day(NaiveDate);

impl Day {
    /// If the clock is set before 1970, this is 1970-01-01.
    pub fn today() -> Self {
        local_now().map(|now| Self(now.date_naive())).unwrap_or_default()
    }

    /// Reads a day as people type it: a date with the year first, a word, or a span such as `7d`.
    pub fn parse(typed: &str, today: Self) -> Result<Self, String> {
        let typed = typed.trim().to_lowercase();
        let span = typed.strip_suffix('d').and_then(|days| days.parse::<u64>().ok());
        match (typed.as_str(), span) {
            ("today", _) => Ok(today),
            ("yesterday", _) => Ok(today.minus(1)),
            (_, Some(0)) => Err("a span has at least one day, as in 1d for today".to_owned()),
            (_, Some(days)) => Ok(today.minus(days - 1)),
            _ => Self::from_date(&typed).ok_or_else(|| {
                let problem = match date_parts(&typed) {
                    Some([year, ..]) if year.len() == 4 => "there is no such date",
                    Some(_) => "the order of day and month is ambiguous",
                    None => "that is not a day",
                };
                format!("{problem}; use YYYY-MM-DD (such as 2026-03-01), today, yesterday or 7d")
            }),
        }
    }

    /// Reads a day that is to come: a date, a word such as `friday`, or a span such as `7d`.
    pub fn parse_ahead(typed: &str, today: Self) -> Result<Self, String> {
        let word = typed.trim().to_lowercase();
        let days = match (word.parse::<Weekday>(), word.strip_suffix('d').map(str::parse::<u16>)) {
            (Ok(weekday), _) => 1 + weekday.pred().days_since(today.0.weekday()),
            (_, Some(Ok(days))) => days.into(),
            _ if word == "tomorrow" => 1,
            _ => return Self::parse(typed, today),
        };
        Ok(today.plus(days.into()))
    }

    /// `today`, `tomorrow`, `Fri 8 Jan`, or with the year if that is far off.
    pub fn describe(self, today: Self) -> String {
        match (self.0 - today.0).num_days() {
            0 => "today".to_owned(),
            1 => "tomorrow".to_owned(),
            -180..=180 => self.0.format("%a %-d %b").to_string(),
            _ => self.in_full(),
        }
    }

    /// `1 Mar 2026`, for what may be read on another day.
    pub fn in_full(self) -> String {
        self.0.format("%-d %b %Y").to_string()
    }

    fn from_date(text: &str) -> Option<Self> {
        let [year, month, day] = date_parts(text).filter(|[year, ..]| year.len() == 4)?;
        NaiveDate::from_ymd_opt(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)
            .map(Self)
    }

    /// The day so many days earlier. It stops at the year 1, so that a year always has four digits.
    pub fn minus(self, days: u64) -> Self {
        let most = u64::try_from(self.0.num_days_from_ce() - 1).unwrap_or_default();
        Self(self.0 - Days::new(days.min(most)))
    }

    /// The day so many days later.
    pub fn plus(self, days: u64) -> Self {
        self.0.checked_add_days(Days::new(days)).map_or(self, Self)
    }

    /// The first day after this one that has such a [`Day::weekday`].
    pub fn next(self, weekday: u64) -> Self {
        self.plus(1 + (weekday + 6 - self.weekday()) % 7)
    }

    /// 0 for Monday to 6 for Sunday.
    pub fn weekday(self) -> u64 {
        self.0.weekday().num_days_from_monday().into()
    }

    /// The short name, such as `Mar`.
    pub fn month_name(self) -> String {
        self.0.format("%b").to_string()
    }

    /// A range that holds every instant at which it is this date in some time zone.
    pub fn instants_anywhere(self) -> RangeInclusive<i64> {
        let midnight = self.0.and_time(NaiveTime::MIN).and_utc().timestamp();
        let midnight = midnight.saturating_mul(1_000_000_000);
        midnight.saturating_sub(NANOS_A_DAY)..=midnight.saturating_add(2 * NANOS_A_DAY)
    }
}

fn date_parts(text: &str) -> Option<[&str; 3]> {
    let mut parts = text.split(['-', '/', '.']);
    let date = [parts.next()?, parts.next()?, parts.next()?];
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    (parts.next().is_none() && date.iter().all(is_number)).then_some(date)
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<'de> Deserialize<'de> for Day {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::from_date(&text)
            .ok_or_else(|| de::Error::custom(format!("{} is not a date", quoted(&text))))
    }
}

#[cfg(test)]
mod tests {
    use super::Day;

    #[test]
    fn a_day_ahead_is_never_today_by_its_weekday() {
        let wednesday = Day::from_date("2026-12-30").unwrap();
        for (typed, day) in [
            ("tomorrow", "2026-12-31"),
            ("Friday", "2027-01-01"),
            ("tue", "2027-01-05"),
            ("wednesday", "2027-01-06"),
            ("7d", "2027-01-06"),
            ("2027-02-01", "2027-02-01"),
        ] {
            assert_eq!(Day::parse_ahead(typed, wednesday).unwrap().to_string(), day, "{typed}");
        }
    }
}
