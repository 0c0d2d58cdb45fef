//! What has happened, for the pages that keep asking.

use std::{collections::VecDeque, time::Duration};

use parking_lot::{Condvar, Mutex};
use serde::Serialize;

/// A page that has fallen further behind than this is told that everything has changed.
const KEPT: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Item {
    Built(()),
    Errors(String),
    /// A file or folder under the asset root. The root itself is the empty path.
    Changed(String),
}

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Bulletin {
    /// The `since` of the next request.
    next: u64,
    news: Vec<Item>,
}

pub(super) struct News {
    log: Mutex<Log>,
    added: Condvar,
}

struct Log {
    next: u64,
    latest: VecDeque<Item>,
    /// The errors that no build has followed yet.
    errors: Option<Item>,
}

impl News {
    pub(super) fn numbered_from(next: u64) -> Self {
        let log = Log { next, latest: VecDeque::new(), errors: None };
        Self { log: Mutex::new(log), added: Condvar::new() }
    }

    pub(super) fn add(&self, item: Item) {
        let mut log = self.log.lock();
        match item {
            Item::Built(()) => log.errors = None,
            Item::Errors(_) => log.errors = Some(item.clone()),
            Item::Changed(_) => {}
        }
        if log.latest.len() == KEPT {
            log.latest.pop_front();
        }
        log.latest.push_back(item);
        log.next += 1;
        self.added.notify_all();
    }

    pub(super) fn has_errors(&self) -> bool {
        self.log.lock().errors.is_some()
    }

    /// Waits for news. A page's first request, which has no `since`, is answered at once.
    pub(super) fn since(&self, since: Option<u64>, patience: Duration) -> Bulletin {
        let mut log = self.log.lock();
        self.added.wait_while_for(&mut log, |log| since == Some(log.next), patience);
        let first = log.next - log.latest.len() as u64;
        let errors = log.errors.iter().cloned();
        let news = match since {
            None => errors.collect(),
            Some(since) if (first..=log.next).contains(&since) => {
                log.latest.range((since - first) as usize..).cloned().collect()
            }
            Some(_) => {
                [Item::Changed(String::new()), Item::Built(())].into_iter().chain(errors).collect()
            }
        };
        Bulletin { next: log.next, news }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn ask(news: &News, since: Option<u64>) -> serde_json::Value {
        json!(news.since(since, Duration::ZERO))
    }

    #[test]
    fn a_page_hears_what_it_has_missed_and_a_new_one_only_the_standing_errors() {
        let news = News::numbered_from(10);
        news.add(Item::Errors("a typo".into()));
        news.add(Item::Changed("a.png".into()));
        assert_eq!(ask(&news, None), json!({"next": 12, "news": [{"errors": "a typo"}]}));
        news.add(Item::Built(()));
        assert_eq!(ask(&news, None), json!({"next": 13, "news": []}));
        assert_eq!(ask(&news, Some(11))["news"], json!([{"changed": "a.png"}, {"built": null}]));
        assert_eq!(ask(&news, Some(13)), json!({"next": 13, "news": []}));
    }

    #[test]
    fn a_page_from_another_run_or_far_behind_hears_that_everything_has_changed() {
        let news = News::numbered_from(10);
        (0..=KEPT).for_each(|_| news.add(Item::Changed("a.png".into())));
        for since in [3, 10, u64::MAX] {
            assert_eq!(ask(&news, Some(since))["news"], json!([{"changed": ""}, {"built": null}]));
        }
    }
}
