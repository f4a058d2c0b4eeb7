//! Builds a [`Cover`], refusing whatever would be ambiguous.

use super::{Colour, Cover, Entry, Error, Item, ItemId, Rows, Rule, limits};
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use std::hash::BuildHasher;
use std::sync::Arc;

/// Collects the items and options of a [`Cover`].
///
/// ```
/// use tenfold::Cover;
///
/// let mut cover = Cover::builder();
/// let (a, b, x) = (cover.primary("a")?, cover.primary("b")?, cover.secondary("x")?);
/// let (red, blue) = (cover.colour("red"), cover.colour("blue"));
/// cover.option([a.into(), x.coloured(red)])?;
/// cover.option([b.into(), x.coloured(blue)])?;
/// cover.option([b.into(), x.coloured(red)])?;
/// let solutions: Vec<Vec<usize>> = cover.build().solutions().collect();
/// assert_eq!(solutions, [[0, 2]]);
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CoverBuilder {
    items: Vec<Item>,
    /// Finds items by their names, which it does not repeat.
    item_ids: HashTable<ItemId>,
    hasher: DefaultHashBuilder,
    colours: Vec<String>,
    colour_ids: HashMap<String, Colour>,
    options: Rows<Entry>,
    costs: Vec<u64>,
    /// For each item, the last attempt at an option that named it.
    last_named: Vec<u64>,
    attempts: u64,
    row: Vec<Entry>,
}

impl CoverBuilder {
    /// Adds an item that must be used exactly once.
    ///
    /// # Errors
    /// If the name is taken.
    pub fn primary(&mut self, name: impl Into<String>) -> Result<ItemId, Error> {
        self.item(name, Rule::ONCE)
    }

    /// Adds an item that may be used at most once, or shared in one colour.
    ///
    /// # Errors
    /// If the name is taken.
    pub fn secondary(&mut self, name: impl Into<String>) -> Result<ItemId, Error> {
        self.item(name, Rule::Secondary)
    }

    /// Adds an item with any rule.
    ///
    /// # Errors
    /// If the name is taken, or the bounds are reversed or allow no use.
    pub fn item(&mut self, name: impl Into<String>, rule: Rule) -> Result<ItemId, Error> {
        let name = name.into();
        let (min, max) = rule.bounds();
        if max == 0 {
            let message = format!("item `{name}` has an upper bound of 0");
            return Err(Error::input(message, "allow at least one use, or remove the item and its options"));
        }
        if min > max {
            let message = format!("item `{name}` has a lower bound of {min}, above its upper bound of {max}");
            return Err(Error::input(message, "give the smaller bound first"));
        }
        if self.find(&name).is_some() {
            return Err(Error::input(
                format!("item `{name}` is declared twice"),
                "give each item its own name",
            ));
        }
        if self.items.len() == limits::ITEMS {
            return Err(too_many("items", limits::ITEMS));
        }
        let id = ItemId(self.items.len() as u32);
        let rehash = |id: &ItemId| self.hasher.hash_one(&self.items[id.index()].name);
        self.item_ids.insert_unique(self.hasher.hash_one(&name), id, rehash);
        self.items.push(Item { name, rule });
        self.last_named.push(0);
        Ok(id)
    }

    /// The item with this name, if it has been added.
    pub fn find(&self, name: &str) -> Option<ItemId> {
        self.item_ids.find(self.hasher.hash_one(name), |id| self.items[id.index()].name == name).copied()
    }

    /// The colour with this name, which is added on first use.
    pub fn colour(&mut self, name: &str) -> Colour {
        if let Some(&colour) = self.colour_ids.get(name) {
            return colour;
        }
        let colour = Colour::from_index(self.colours.len());
        self.colours.push(name.to_owned());
        self.colour_ids.insert(name.to_owned(), colour);
        colour
    }

    /// Adds an option, and returns the number by which solutions name it.
    ///
    /// # Errors
    /// If it names an item twice, colours a primary item or has no primary item. The builder is then unchanged.
    pub fn option(&mut self, entries: impl IntoIterator<Item = impl Into<Entry>>) -> Result<usize, Error> {
        self.row.clear();
        self.row.extend(entries.into_iter().map(Into::into));
        self.validate_row()?;
        if self.options.len() == limits::OPTIONS {
            return Err(too_many("options", limits::OPTIONS));
        }
        if self.options.values().len() + self.row.len() > limits::ENTRIES {
            return Err(too_many("entries in its options", limits::ENTRIES));
        }
        self.options.push(self.row.iter().copied());
        Ok(self.options.len() - 1)
    }

    /// Adds an option with a cost. Options added without one then cost 0.
    ///
    /// # Errors
    /// As [`Self::option`], or if the cost is above 10^15.
    pub fn option_with_cost(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
        cost: u64,
    ) -> Result<usize, Error> {
        if cost > limits::NUMBER as u64 {
            return Err(Error::input(format!("the cost {cost} is above 10^15"), "scale the costs down"));
        }
        let index = self.option(entries)?;
        self.costs.resize(index, 0);
        self.costs.push(cost);
        Ok(index)
    }

    /// Finishes the cover.
    pub fn build(mut self) -> Cover {
        if !self.costs.is_empty() {
            self.costs.resize(self.options.len(), 0);
        }
        Cover {
            items: Arc::new(self.items),
            options: Arc::new(self.options),
            colours: Arc::new(self.colours),
            costs: Arc::new(self.costs),
        }
    }

    pub(crate) fn items(&self) -> &[Item] {
        &self.items
    }

    fn validate_row(&mut self) -> Result<(), Error> {
        self.attempts += 1;
        let mut has_primary = false;
        for entry in &self.row {
            let known_colour = entry.colour.is_none_or(|colour| colour.index() < self.colours.len());
            let Some(Item { name, rule }) = self.items.get(entry.item.index()).filter(|_| known_colour)
            else {
                let message = "the option names an item or a colour of another cover";
                return Err(Error::input(message, "use only what this builder returned"));
            };
            if std::mem::replace(&mut self.last_named[entry.item.index()], self.attempts) == self.attempts {
                return Err(Error::input(format!("the option names item `{name}` twice"), "name it once"));
            }
            if *rule != Rule::Secondary && entry.colour.is_some() {
                let message = format!("primary item `{name}` is given a colour");
                return Err(Error::input(message, "remove the colour, or make the item secondary"));
            }
            has_primary |= *rule != Rule::Secondary;
        }
        if has_primary {
            return Ok(());
        }
        let remedy = "to make it selectable, make one of its items primary with the bounds 0 and 1";
        Err(Error::input("the option has no primary item", remedy))
    }
}

fn too_many(what: &str, limit: usize) -> Error {
    Error::input(format!("the cover has more than {limit} {what}"), "split the problem into smaller ones")
}
