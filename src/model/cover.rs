//! An exact-cover problem, in Knuth's terms: items, options and colours.

use super::Decimal;
use super::{Rows, handle};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;
use std::sync::Arc;

/// An item of one [`Cover`].
// The field is the bare index inside a cover, and a `handle` when it comes from a builder.
#[derive(Clone, Copy)]
pub struct ItemId(pub(crate) u32);

impl ItemId {
    /// The item's position in [`Cover::items`].
    #[inline]
    pub fn index(self) -> usize {
        handle::index(self.0) as usize
    }

    /// This secondary item with a colour, for use in an option.
    pub fn coloured(self, colour: Colour) -> Entry {
        Entry { item: self, colour: Some(colour) }
    }
}

/// A colour of one [`Cover`]. Options may share a secondary item if they give it the same colour.
#[derive(Clone, Copy)]
pub struct Colour(pub(super) NonZeroU32);

impl Colour {
    pub(crate) fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        handle::index(self.0.get()) as usize - 1
    }
}

/// What a builder hands out must equal what its cover then holds.
macro_rules! compare_by_index {
    ($name:ident) => {
        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.index() == other.index()
            }
        }

        impl Eq for $name {}

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                self.index().cmp(&other.index())
            }
        }

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                state.write_u32(handle::index(self.0.into()));
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.debug_tuple(stringify!($name)).field(&self.index()).finish()
            }
        }
    };
}

compare_by_index!(ItemId);
compare_by_index!(Colour);

/// How often a solution may use an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Between `min` and `max` times, both included.
    Primary {
        /// The fewest uses.
        min: u32,
        /// The most uses.
        max: u32,
    },
    /// At most once, or by any number of options that give it the same colour.
    Secondary,
}

impl Rule {
    /// Exactly once: the rule of plain exact cover.
    pub const ONCE: Self = Self::Primary { min: 1, max: 1 };

    /// The fewest and the most uses, colours aside.
    pub(crate) fn bounds(self) -> (u32, u32) {
        match self {
            Self::Primary { min, max } => (min, max),
            Self::Secondary => (0, 1),
        }
    }
}

/// A named constraint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// Its name, unique in the cover.
    pub name: String,
    /// How often it may be used.
    pub rule: Rule,
}

/// One item of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Entry {
    /// The item.
    pub item: ItemId,
    /// Its colour. Only a secondary item can have one.
    pub colour: Option<Colour>,
}

impl From<ItemId> for Entry {
    fn from(item: ItemId) -> Self {
        Self { item, colour: None }
    }
}

/// An exact-cover problem. A solution is a set of options that keeps the [`Rule`] of every item.
///
/// It cannot be changed once built, and is cheap to clone. See [`CoverBuilder`](super::CoverBuilder) for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    pub(crate) items: Arc<Vec<Item>>,
    pub(crate) options: Arc<Rows<Entry>>,
    pub(crate) colours: Arc<Vec<String>>,
    pub(crate) costs: Arc<Costs>,
}

/// One cost per option, or none at all, each times 10 to the power `decimals`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Costs {
    pub scaled: Vec<i64>,
    pub decimals: u32,
}

impl Costs {
    pub fn of(&self, option: usize) -> i64 {
        self.scaled.get(option).copied().unwrap_or(0)
    }
}

impl Cover {
    /// The items, in the order they were added.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The options, in the order they were added. Solutions name them by position.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &[Entry]> + Clone {
        self.options.iter()
    }

    /// The option at a position, if there is one.
    pub fn option(&self, index: usize) -> Option<&[Entry]> {
        (index < self.options.len()).then(|| &self.options[index])
    }

    /// The name of a colour, if it belongs to this cover.
    pub fn colour_name(&self, colour: Colour) -> Option<&str> {
        self.colours.get(colour.index()).map(String::as_str)
    }

    /// The cost of each option, if any option was given one.
    pub fn costs(&self) -> Option<impl ExactSizeIterator<Item = Decimal>> {
        let Costs { scaled, decimals } = &*self.costs;
        (!scaled.is_empty()).then(|| scaled.iter().map(|&cost| Decimal::new(cost.into(), *decimals)))
    }
}
