//! Builds a [`Cover`], refusing whatever would be ambiguous.

use super::Decimal;
use super::cover::Costs;
use super::handle::{self, Serial};
use super::{Colour, Cover, Entry, Error, Item, ItemId, Rows, Rule, limits};
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use std::hash::BuildHasher;
use std::num::NonZeroU32;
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
    serial: Serial,
    items: Vec<Item>,
    /// As they were handed out, by this builder or by the one that it was cloned from.
    item_handles: Vec<ItemId>,
    colour_handles: Vec<Colour>,
    /// Finds items by their names, which it does not repeat.
    item_ids: HashTable<ItemId>,
    hasher: DefaultHashBuilder,
    colours: Vec<String>,
    colour_ids: HashMap<String, Colour>,
    options: Rows<Entry>,
    costs: Costs,
    /// The sum of the sizes of the scaled costs, and the largest.
    cost_sizes: (u128, u64),
    /// For each item, the last attempt at an option that named it.
    last_named: Vec<u64>,
    attempts: u64,
    row: Vec<Entry>,
}

impl Cover {
    /// Starts a cover with no items.
    pub fn builder() -> CoverBuilder {
        CoverBuilder::default()
    }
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
        let id = ItemId(self.serial.handle(self.items.len() as u32));
        let rehash = |id: &ItemId| self.hasher.hash_one(&self.items[id.index()].name);
        self.item_ids.insert_unique(self.hasher.hash_one(&name), id, rehash);
        self.items.push(Item { name, rule });
        self.item_handles.push(id);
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
        let number = Colour::from_index(self.colours.len()).0;
        let colour = Colour(NonZeroU32::new(self.serial.handle(number.get())).unwrap_or(number));
        self.colour_handles.push(colour);
        self.colours.push(name.to_owned());
        self.colour_ids.insert(name.to_owned(), colour);
        colour
    }

    /// Adds an option, and returns the number by which solutions name it.
    ///
    /// A clone of a builder takes the items and colours that there were when it was made. Entries from
    /// [`Cover::options`] are taken by their positions, so that a cover can be copied.
    ///
    /// # Errors
    /// If it names an item twice, colours a primary item, has no primary item, or has an item or a colour of another
    /// builder. The builder is then unchanged. Builders are told apart by the bits that an item's position leaves
    /// free, so item n is mistaken for that of one other builder in about 2^25 / n.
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
        let bare = |entry: &Entry| Entry {
            item: ItemId(entry.item.index() as u32),
            colour: entry.colour.map(|colour| Colour::from_index(colour.index())),
        };
        self.options.push(self.row.iter().map(bare));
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
        self.option_with_decimal_cost(entries, Decimal::new(cost.into(), 0))
    }

    /// As [`Self::option_with_cost`], with a cost that may be negative or have a fraction.
    ///
    /// # Errors
    /// As [`Self::option`], or if the cost is beyond 10^15 in size, or the costs need more than 18 digits on one scale.
    pub fn option_with_decimal_cost(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
        cost: Decimal,
    ) -> Result<usize, Error> {
        if cost.rounded(0).is_none_or(|(floor, ceiling)| ceiling.max(-floor) > limits::NUMBER.into()) {
            return Err(Error::input(
                format!("the cost {cost} is beyond 10^15 in size"),
                "scale the costs down",
            ));
        }
        let decimals = self.costs.decimals.max(cost.places);
        let rescale = |number: i128| Decimal::new(number, self.costs.decimals).scaled(decimals);
        let sizes = || {
            let own = cost.scaled(decimals)?;
            let (total, largest) = (rescale(self.cost_sizes.0 as i128)?, rescale(self.cost_sizes.1.into())?);
            let (total, largest) = (total.checked_add(own.abs())?, largest.max(own.abs()));
            (largest <= limits::COEFFICIENT.into() && (decimals == 0 || total < 1 << 76))
                .then_some((own, total, largest))
        };
        let (scaled, total, largest) = sizes().ok_or_else(|| {
            let message = format!("with {cost}, the costs need more than 18 digits to be exact on one scale");
            Error::input(message, "round them to fewer decimals")
        })?;
        let index = self.option(entries)?;
        if decimals > self.costs.decimals {
            let power = 10i64.saturating_pow(decimals - self.costs.decimals);
            self.costs.scaled.iter_mut().for_each(|cost| *cost *= power);
        }
        (self.costs.decimals, self.cost_sizes) = (decimals, (total as u128, largest as u64));
        self.costs.scaled.resize(index, 0);
        self.costs.scaled.push(scaled as i64);
        Ok(index)
    }

    /// Finishes the cover.
    pub fn build(mut self) -> Cover {
        if !self.costs.scaled.is_empty() {
            self.costs.scaled.resize(self.options.len(), 0);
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

    fn owns(&self, &Entry { item, colour }: &Entry) -> bool {
        let matches = |given: u32, ours: u32| given == ours || handle::is_bare(given);
        let owns_colour = |colour: Colour| {
            self.colour_handles.get(colour.index()).is_some_and(|ours| matches(colour.0.get(), ours.0.get()))
        };
        self.item_handles.get(item.index()).is_some_and(|ours| matches(item.0, ours.0))
            && colour.is_none_or(owns_colour)
    }

    fn validate_row(&mut self) -> Result<(), Error> {
        self.attempts += 1;
        let mut has_primary = false;
        for entry in &self.row {
            if !self.owns(entry) {
                let message = "the option names an item or a colour of another cover";
                return Err(Error::input(message, "use only what this builder returned"));
            }
            let Item { name, rule } = &self.items[entry.item.index()];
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
