//! Conditions that always hold, and comparisons that never do.

use std::rc::Rc;

use itertools::Itertools;
use oddball_base::source::Span;
use oddball_base::text::{fold, quote, some_of};

use super::holds::{Holds, Origin};
use super::{Survey, Suspect};
use crate::lex::mistake;

/// Of the names that one side has and the other lacks, those that are looked at more closely.
const MOST_STRAYS: usize = 20;

pub type Side = (Holds, Span);

impl Survey<'_> {
    pub(super) fn check_condition(&mut self, holds: &Holds, span: Span) {
        // Where a name may be empty, the condition asks whether it is.
        let name = holds.names.first().filter(|name| !name.is_empty());
        let suspect = name.map(|name| {
            let hint = match holds.origin {
                Origin::Written => {
                    format!("compare a value with it, as in `x == '{name}'` or `x in ['{name}', ...]`")
                }
                _ => format!("compare it, as in `x == '{name}'`; or give the domain as `[true, false]`"),
            };
            let error = mistake(span, format!("{} is a name, and any name would count as true", quote(name)));
            Suspect { error: error.hint(hint), unless: None }
        });
        self.suspects.extend(suspect.map(|suspect| ([span; 2], vec![suspect])));
    }

    /// In `x == 1 or 2`, the 2 always holds.
    pub(super) fn check_alternative(&mut self, number: i64, span: Span) {
        let error = mistake(span, format!("after `or`, {number} would count as true"));
        let error =
            error.hint(format!("compare a value with it, as in `x == {number}` or `x in [{number}, ...]`"));
        self.note([span; 2], vec![Suspect { error, unless: None }]);
    }

    pub(super) fn check_equal(&mut self, left: &Side, right: &Side) {
        self.work_left = self.work_left.saturating_sub(left.0.size() + right.0.size());
        self.note([left.1, right.1], compare(left, right));
    }

    pub(super) fn check_within(&mut self, item: &Side, (whole, span): &Side) {
        if !whole.may_be_name() {
            return self.check_equal(item, &(whole.list_item(None), *span));
        }
        let parts = item.0.names.iter();
        let is_known = |holds: &Holds| !holds.any_name && !holds.anything && !holds.may_be_list();
        let can_miss =
            is_known(whole) && is_known(&item.0) && whole.origin.max(item.0.origin) > Origin::Written;
        let is_missed = can_miss
            && parts.len() <= MOST_STRAYS
            && !parts.clone().any(|part| whole.names.iter().any(|name| name.contains(&**part)));
        let suspect = item.0.names.first().filter(|_| is_missed).map(|part| {
            let error = mistake(item.1, format!("{} is never a part of {}", quote(part), described(whole)));
            Suspect {
                error: error.hint("letter case counts; for a list of names, use brackets"),
                unless: None,
            }
        });
        self.note([item.1, *span], suspect.into_iter().collect());
    }
}

/// It recurses as deep as the lists go, which `Holds` has bounded.
fn compare(left: &Side, right: &Side) -> Vec<Suspect> {
    let ((sought, span), (held, _)) =
        if left.0.origin < right.0.origin { (left, right) } else { (right, left) };
    if sought.anything || held.anything {
        return Vec::new();
    }
    if sought.may_be_list() && held.may_be_list() {
        let width = sought.width().filter(|_| sought.width() == held.width());
        let places = width.map_or(vec![None], |width| (0..width).map(Some).collect());
        let at = |place| [left, right].map(|(list, span)| (list.list_item(place), *span));
        return places.into_iter().map(at).flat_map(|[left, right]| compare(&left, &right)).collect();
    }
    // Two constants are compared on purpose, as where a `let` chooses a variant of the puzzle.
    if held.origin == Origin::Written
        || sought.any_name && held.may_be_name()
        || held.any_name && sought.may_be_name()
    {
        return Vec::new();
    }
    let is_apart = sought.names.is_disjoint(&held.names) && !(sought.may_be_number() && held.may_be_number());
    let is_something = |holds: &Holds| holds.may_be_name() || holds.may_be_number() || holds.may_be_list();
    if !is_something(sought)
        || !is_something(held)
        || !is_apart && !sought.may_be_name() && !held.may_be_name()
    {
        return Vec::new();
    }
    let never = |what: String, hint: String| {
        mistake(*span, format!("this compares {what} with what can only be {}", described(held))).hint(hint)
    };
    let has_stray_number =
        sought.origin == Origin::Written && sought.may_be_number() && !held.may_be_number();
    if has_stray_number || is_apart && sought.names.is_empty() {
        let hint = match sought.truths && !sought.numbers {
            true => "compare it with a name in quotes; or give the domain as `[true, false]`",
            false if sought.may_be_list() || held.may_be_list() => "to look for an item in a list, use `in`",
            false => "write both sides alike: a name goes in quotes, and a number without",
        };
        return vec![Suspect { error: never(described(sought), hint.into()), unless: None }];
    }

    let missed = held.names.difference(&sought.names).collect_vec();
    let suspect = |stray: &Rc<str>| {
        let twin = missed.iter().take(2000).find(|name| fold(name) == fold(stray));
        let unless = match sought.origin {
            _ if is_apart => None,
            _ if sought.are_letters || held.are_letters => return None,
            _ if twin.is_some() => None,
            // An alphabet has letters that no word uses.
            _ if stray.len() == 1
                && stray.starts_with(char::is_lowercase)
                && held.names.iter().all(|name| name.len() == 1) =>
            {
                return None;
            }
            // A list such as `warm` may serve several variables.
            Origin::Written => Some((stray.clone(), Origin::Chosen)),
            // A question may offer decoys, but then it offers every true value too.
            Origin::Chosen if held.origin == Origin::Hidden && !missed.is_empty() => {
                Some((stray.clone(), Origin::Hidden))
            }
            _ => return None,
        };
        let hint = match twin {
            Some(twin) => format!("did you mean {}? Letter case counts", quote(twin)),
            None if !held.may_be_name() => {
                "write both sides alike: a name goes in quotes, and a number without".into()
            }
            None => "spell it as the domain does, or leave it out".into(),
        };
        Some(Suspect { error: never(format!("the name {}", quote(stray)), hint), unless })
    };
    sought.names.difference(&held.names).take(MOST_STRAYS).filter_map(suspect).collect()
}

fn described(holds: &Holds) -> String {
    let lead = if holds.names.len() == 1 { "the name" } else { "one of the names" };
    let names = format!("{lead} {}", some_of(holds.names.iter().map(quote), 6));
    let sorts = [
        (!holds.names.is_empty(), &*names),
        (holds.any_name, "a name"),
        (holds.numbers, "a number"),
        (holds.truths, "a truth value"),
        (holds.may_be_list(), "a list"),
    ];
    sorts.iter().filter(|sort| sort.0).map(|sort| sort.1).join(" or ")
}
