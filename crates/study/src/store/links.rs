//! Personal and pilot links.

use rusqlite::params;
use serde::Serialize;

use super::{Database, random_code};
use crate::Result;

#[derive(Clone, Debug, Serialize)]
pub struct Link {
    pub code: String,
    /// The researcher's name for its holder.
    pub label: String,
    pub multiple: bool,
    pub pilot: bool,
}

impl Link {
    /// The link itself, for a study that is served at `base`.
    pub fn url(&self, base: &str) -> String {
        format!("{}/?link={}", base.trim_end_matches('/'), self.code)
    }
}

impl Database {
    /// Makes a link for each label. One with none is labelled with the start of its code.
    pub fn add_links(
        &self,
        labels: Vec<Option<String>>,
        multiple: bool,
        pilot: bool,
    ) -> Result<Vec<Link>> {
        let add = |label: Option<String>| {
            let code = random_code()?;
            let label = label.unwrap_or_else(|| format!("link-{}", &code[..8]));
            let link = Link { code, label, multiple, pilot };
            let values = params![link.code, link.label, multiple, pilot];
            self.execute("INSERT INTO links VALUES (?, ?, ?, ?)", values)?;
            Ok(link)
        };
        self.write(|| labels.into_iter().map(add).collect())
    }

    pub(crate) fn link(&self, code: &str) -> Result<Option<Link>> {
        self.first_link("code = ?", [code])
    }

    /// The researcher's own link, which is made when first asked for.
    pub(crate) fn pilot_link(&self) -> Result<Link> {
        match self.first_link("pilot AND multiple AND label = ''", [])? {
            Some(link) => Ok(link),
            None => Ok(self.add_links(vec![Some(String::new())], true, true)?.remove(0)),
        }
    }

    fn first_link(&self, filter: &str, values: impl rusqlite::Params) -> Result<Option<Link>> {
        let query = format!(
            "SELECT code, label, multiple, pilot FROM links WHERE {filter} ORDER BY rowid LIMIT 1"
        );
        let links = self.rows(&query, values, |row| {
            let (code, label, multiple, pilot) = row.try_into()?;
            Ok(Link { code, label, multiple, pilot })
        });
        Ok(links?.pop())
    }

    pub(crate) fn is_link_used(&self, code: &str) -> Result<bool> {
        Ok(self
            .value::<i64>("SELECT id FROM participants WHERE link = ? LIMIT 1", [code])?
            .is_some())
    }
}
