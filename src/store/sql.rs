//! Running statements through the connection's cache, and our types as SQL values.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use anyhow::Result;
use foldhash::HashMap;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Error, Params, Row, ToSql};

use super::Database;
use crate::log::Id;
use crate::name::PlayerName;
use crate::time::Timestamp;
use crate::words::Source;

impl Database {
    pub(super) fn execute(&self, sql: &str, values: impl Params) -> Result<()> {
        self.update(sql, values).map(drop)
    }

    /// Returns whether a row was changed.
    pub(super) fn update(&self, sql: &str, values: impl Params) -> Result<bool> {
        Ok(self.connection.prepare_cached(sql)?.execute(values)? > 0)
    }

    /// Returns the new row's id.
    pub(super) fn insert(&self, sql: &str, values: impl Params) -> Result<i64> {
        Ok(self.connection.prepare_cached(sql)?.insert(values)?)
    }

    pub(super) fn exists(&self, sql: &str, values: impl Params) -> Result<bool> {
        Ok(self.connection.prepare_cached(sql)?.exists(values)?)
    }

    pub(super) fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<T> {
        self.row(sql, values, |row| Ok(row.get(0)?))
    }

    pub(super) fn optional_value<T: FromSql>(
        &self,
        sql: &str,
        values: impl Params,
    ) -> Result<Option<T>> {
        self.optional_row(sql, values, |row| Ok(row.get(0)?))
    }

    /// What `read` makes of the first row, which must be there.
    pub(super) fn row<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnOnce(&Row<'_>) -> Result<T>,
    ) -> Result<T> {
        Ok(self.optional_row(sql, values, read)?.ok_or(Error::QueryReturnedNoRows)?)
    }

    pub(super) fn optional_row<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnOnce(&Row<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.connection.prepare_cached(sql)?.query(values)?.next()?.map(read).transpose()
    }

    /// Whether `test` holds for every row. It stops at the first that fails.
    pub(super) fn all(
        &self,
        sql: &str,
        values: impl Params,
        test: impl FnMut(&Row<'_>) -> Result<bool>,
    ) -> Result<bool> {
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut results = statement.query_and_then(values, test)?;
        results.find(|result| !matches!(result, Ok(true))).unwrap_or(Ok(true))
    }

    /// Collects what `read` makes of each row. Collecting into `()` only visits them.
    pub(super) fn rows<T, C: FromIterator<T>>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> Result<T>,
    ) -> Result<C> {
        self.connection.prepare_cached(sql)?.query_and_then(values, read)?.collect()
    }

    /// The first value of each row.
    pub(super) fn column<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        self.rows(sql, values, |row| Ok(row.get(0)?))
    }
}

/// The cached value for this key. `find` is called only the first time.
pub(super) fn remembered<K: Eq + Hash, V>(
    known: &mut HashMap<K, V>,
    key: K,
    find: impl FnOnce() -> Result<V>,
) -> Result<&V> {
    Ok(match known.entry(key) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(unknown) => unknown.insert(find()?),
    })
}

impl FromSql for PlayerName {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(FromSqlError::other)
    }
}

impl FromSql for Timestamp {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::stored(value.as_str()?).map_err(|cause| FromSqlError::Other(cause.into()))
    }
}

impl FromSql for Source {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str().map(Self::from_label)
    }
}

impl ToSql for Source {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        self.to_string().to_sql(target)
    }
}

impl FromSql for Id {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64()?.try_into().map_err(FromSqlError::other)
    }
}

impl ToSql for Id {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        self.number().to_sql(target)
    }
}
