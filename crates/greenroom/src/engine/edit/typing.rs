//! Turns JSON into the tree that a type reads.
//!
//! JSON does not say whether `"Idle"` is text or a variant, or `3` an integer, a float or a `Some`.
//! So the tree is built with a hole wherever that is not known, the type tries to read it, and what it
//! wanted at the first hole is learned. That takes one read for each field that changes, whatever
//! the number of items, and no more code for each of a game's types.

mod scalar;
mod tables;

use std::collections::HashMap;

use greenroom_abstractions::{Result, describe};
use greenroom_state::{Probe, Value, Wanted};
use indexmap::{IndexMap, IndexSet};

use super::{Refused, json::Json, tree};

/// A blank of a type that holds itself would never end.
const MAX_DEPTH: usize = 100;
const BLANK: &Json = &Json::Blank(0);

type Built = Result<Value, Refused>;

/// What is known of one type.
#[derive(Default)]
pub(super) struct Typing {
    /// What it wants, by the shape of the place.
    known: HashMap<String, Wanted>,
    /// The shape of each hole, by its number.
    holes: IndexSet<String>,
    /// Set by a [`Json::Blank`] whose number is past the last variant.
    pub(super) is_out_of_variants: bool,
}

#[derive(Clone)]
struct Place {
    path: String,
    /// The same for all the items of a list, and for other places that must have one type.
    shape: String,
    depth: usize,
}

impl Place {
    fn inside(&self, key: &str, shape: &str) -> Self {
        let path = if key.is_empty() { self.path.clone() } else { format!("{}.{key}", self.path) };
        Self { path, shape: format!("{}\n{shape}", self.shape), depth: self.depth + 1 }
    }

    fn refuse(&self, why: impl ToString) -> Refused {
        Refused::new(&self.path, why)
    }
}

impl Typing {
    /// Gives the tree that the one at `path` becomes, and why `read` refused that, if it did.
    pub(super) fn apply(
        &mut self,
        wish: &Json,
        (path, old): (&str, &Value),
        read: &dyn Fn(&Value) -> Result,
    ) -> Result<(Value, Option<String>), Refused> {
        let place = Place { path: path.into(), shape: String::new(), depth: 0 };
        loop {
            self.holes.clear();
            let tree = self.build(wish, Some(old), &place)?;
            let (outcome, probe) = Probe::run_leniently(|| read(&tree));
            match probe.hole.and_then(|(hole, it)| Some((self.holes.get_index(hole)?, it))) {
                Some((shape, wanted)) => _ = self.known.insert(shape.clone(), wanted),
                None => {
                    let misfit = probe.misfits.into_iter().next().map(|it| it.message);
                    let why =
                        outcome.err().map(|it| misfit.unwrap_or_else(|| describe(it.as_ref())));
                    return Ok((tree, why));
                }
            }
        }
    }

    fn build(&mut self, wish: &Json, old: Option<&Value>, place: &Place) -> Built {
        if place.depth > MAX_DEPTH {
            return Err(place.refuse("it is nested too deeply"));
        }
        match (wish, old) {
            (Json::Patch(..) | Json::Object(_), Some(old)) if tree::tables(old).is_some() => {
                return self.build_tables(wish, old, place);
            }
            (Json::Patch(key, wish), Some(old)) => return self.patch(key, wish, old, place),
            // This keeps what JSON cannot say, such as the bits of a NaN.
            (_, Some(old)) if wish.shows(old) => return Ok(old.clone()),
            _ => {}
        }
        let Some(&wanted) = self.known.get(&place.shape) else {
            return Ok(Probe::hole(self.holes.insert_full(place.shape.clone()).0));
        };
        let wanted = if wanted == Wanted::Any { scalar::guess(wish, old) } else { wanted };
        match (wanted, wish) {
            (Wanted::Option, Json::Null | Json::Blank(0)) => Ok(Value::Option(None)),
            (Wanted::Option, _) => {
                let wish = if let Json::Blank(nth) = wish { &Json::Blank(nth - 1) } else { wish };
                let old = if let Some(Value::Option(old)) = old { old.as_deref() } else { None };
                Ok(Value::Option(Some(self.build(wish, old, &place.inside("", "?"))?.into())))
            }
            (Wanted::Enum(names), _) => self.build_variant(names, wish, old, place),
            (_, Json::Blank(1..)) => Err(self.out_of_variants(place)),
            (Wanted::List | Wanted::Map, Json::Blank(_)) => {
                Ok(if wanted == Wanted::Map { Value::Map(vec![]) } else { Value::List(vec![]) })
            }
            (Wanted::List, Json::List(wishes)) => self.build_items(wishes, true, old, place),
            (Wanted::Tuple(length), Json::List(wishes)) if wishes.len() == length => {
                self.build_items(wishes, false, old, place)
            }
            (Wanted::Tuple(length), Json::Blank(_)) => self.build_items(
                &Vec::from_iter((0..length).map(|_| Json::Blank(0))),
                false,
                None,
                place,
            ),
            (Wanted::Map, Json::Object(wishes)) => self.build_map(wishes, old, place),
            (Wanted::Struct(names), Json::Object(wishes)) => {
                if let Some(key) = wishes.keys().find(|key| !names.contains(&key.as_str())) {
                    let names = names.join("`, `");
                    return Err(place.refuse(format!("it has no field `{key}`, only `{names}`")));
                }
                let wishes = names.iter().filter_map(|&name| Some((name, wishes.get(name)?)));
                self.build_fields(wishes.collect(), old, place)
            }
            (Wanted::Struct(names), Json::Blank(_)) => {
                self.build_fields(names.iter().map(|&name| (name, BLANK)).collect(), None, place)
            }
            _ => scalar::build(wanted, wish).map_err(|why| place.refuse(why)),
        }
    }

    fn patch(&mut self, key: &str, wish: &Json, old: &Value, place: &Place) -> Built {
        let (mut new, place) = (old.clone(), place.inside(key, key));
        if let Value::Bytes(bytes) = tree::unwrapped_mut(&mut new) {
            let byte = key.parse().ok().and_then(|index: usize| bytes.get_mut(index));
            let byte = byte.ok_or_else(|| place.refuse("there is no such byte"))?;
            *byte = scalar::byte(wish).map_err(|why| place.refuse(why))?;
        } else {
            let child = tree::child_mut(&mut new, key).ok_or_else(|| place.refuse("it is gone"))?;
            *child = self.build(wish, Some(child), &place)?;
        }
        Ok(new)
    }

    fn build_items(
        &mut self,
        wishes: &[Json],
        alike: bool,
        old: Option<&Value>,
        at: &Place,
    ) -> Built {
        let items = wishes.iter().enumerate().map(|(index, wish)| {
            let key = &index.to_string();
            let old = old.and_then(|old| tree::child(old, key));
            self.build(wish, old, &at.inside(key, if alike { "*" } else { key }))
        });
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn build_fields(
        &mut self,
        wishes: Vec<(&str, &Json)>,
        old: Option<&Value>,
        at: &Place,
    ) -> Built {
        let mut fields = Vec::<(String, Value)>::new();
        for &(name, wish) in &wishes {
            // In an adjacently tagged enum, the first field decides the type of the second.
            let shape = match &fields[..] {
                [(_, Value::Variant(tag, None))] if wishes.len() == 2 => &format!("{tag} {name}"),
                _ => name,
            };
            let old = old.and_then(|old| tree::child(old, name));
            fields.push((name.into(), self.build(wish, old, &at.inside(name, shape))?));
        }
        Ok(Value::Struct(fields))
    }

    /// The keys that it had keep their order, which a dump does not show, and new ones follow.
    fn build_map(
        &mut self,
        wishes: &IndexMap<String, Json>,
        old: Option<&Value>,
        at: &Place,
    ) -> Built {
        let old =
            if let Some(Value::Map(old)) = old.map(Value::unwrapped) { &old[..] } else { &[] };
        let kept =
            IndexMap::<_, _>::from_iter(old.iter().map(|it| (it.0.label().into_owned(), it)));
        let new = wishes.keys().filter(|key| !kept.contains_key(*key));
        let (mut entries, key_place) = (Vec::new(), at.inside("", "#"));
        for (label, wish) in kept.keys().chain(new).filter_map(|it| wishes.get_key_value(it)) {
            let (key, old) = match kept.get(label) {
                Some((key, old)) => (key.clone(), Some(old)),
                None => {
                    let like = old.first().map(|it| &it.0);
                    let key = scalar::key(label, self.known.get(&key_place.shape).copied(), like);
                    (self.build(&key, None, &key_place)?, None)
                }
            };
            // A struct with flattened fields is a map too, whose values are not alike.
            let is_field = self.known.get(&key_place.shape).is_none_or(|&it| it == Wanted::Any);
            let place = at.inside(label, if is_field { label } else { "*" });
            entries.push((key, self.build(wish, old, &place)?));
        }
        Ok(Value::Map(entries))
    }

    fn build_variant(
        &mut self,
        names: &[&str],
        wish: &Json,
        old: Option<&Value>,
        at: &Place,
    ) -> Built {
        let (name, content) = match wish {
            Json::Text(name) => (name.as_str(), None),
            Json::Object(one)
                if one.len() == 1
                    && let Some((name, content)) = one.first() =>
            {
                (name.as_str(), Some(content))
            }
            Json::Blank(nth) => {
                (*names.get(*nth).ok_or_else(|| self.out_of_variants(at))?, Some(BLANK))
            }
            _ => {
                return Err(
                    at.refuse(format!("it takes one of `{}`, not {wish}", names.join("`, `")))
                );
            }
        };
        if !names.contains(&name) {
            return Err(at.refuse(format!("`{name}` is not one of `{}`", names.join("`, `"))));
        }
        let place = at.inside(name, name);
        let is_bare = self.known.get(&place.shape) == Some(&Wanted::Nothing);
        let content = content.filter(|_| !(is_bare && matches!(wish, Json::Blank(_))));
        let old = old.and_then(|old| tree::child(old, name));
        let content = content.map(|wish| self.build(wish, old, &place)).transpose()?;
        Ok(Value::Variant(name.into(), content.map(Box::new)))
    }

    fn out_of_variants(&mut self, place: &Place) -> Refused {
        self.is_out_of_variants = true;
        place.refuse("it has no more variants")
    }
}
