//! An integer program as a cover, where it is one.

use super::{Cover, Entry, Item, ItemId, Program, Rows, Rule};
use std::sync::Arc;

impl Program {
    /// The cover with the same solutions, if every variable is 0 or 1 and every coefficient is 1 or -1.
    ///
    /// Option v says that variable v is 1. Later options say that a variable is 0, where a row counts that.
    pub(crate) fn as_cover(&self) -> Option<Cover> {
        let count = self.domains.len();
        self.domains.iter().all(|&(min, max)| min >= 0 && max <= 1).then_some(())?;
        let fixed = self.domains.iter().enumerate().filter(|(_, (min, max))| min == max);
        let fixed: Vec<_> = fixed.map(|(variable, &(value, _))| ([(variable, 1)], Some(value))).collect();
        let rows = self.rows.iter().map(|row| (&row.terms[..], row.min, row.max));
        // For each variable, the items that count its being 0, and its being 1.
        let (mut rules, mut uses) = (Vec::new(), vec![[Vec::new(), Vec::new()]; count]);
        for (terms, min, max) in rows.chain(fixed.iter().map(|(term, value)| (&term[..], *value, *value))) {
            terms.iter().all(|term| term.1.abs() == 1).then_some(())?;
            let (size, negative) =
                (terms.len() as i64, terms.iter().filter(|term| term.1 < 0).count() as i64);
            let shifted = |side: i64| side.saturating_add(negative);
            let (min, max) = (min.map_or(0, shifted).max(0), max.map_or(size, shifted).min(size));
            (min <= max).then_some(())?;
            // The opposite literals say the same. Those are counted that are mostly plain, if any may hold.
            let is_flipped = max == 0 || negative == size && min < size;
            let (min, max) = if is_flipped { (size - max, size - min) } else { (min, max) };
            if (min, max) != (0, size) {
                let item = Entry::from(ItemId(rules.len() as u32));
                terms
                    .iter()
                    .for_each(|term| uses[term.0][usize::from((term.1 > 0) != is_flipped)].push(item));
                let counted = Rule::Primary { min: min as u32, max: max as u32 };
                rules.push(if (min, max) == (0, 1) { Rule::Secondary } else { counted });
            }
        }
        let mut zeros = Vec::new();
        for [zero, one] in &mut uses {
            if !zero.is_empty() || one.iter().all(|entry| rules[entry.item.index()] == Rule::Secondary) {
                let choice = Entry::from(ItemId(rules.len() as u32));
                rules.push(Rule::ONCE);
                one.push(choice);
                zeros.push([&zero[..], &[choice]].concat());
            }
        }
        let options: Rows<Entry> = uses.into_iter().map(|[_, one]| one).chain(zeros).collect();
        let items = rules.into_iter().map(|rule| Item { name: String::new(), rule }).collect();
        Some(Cover {
            items: Arc::new(items),
            options: Arc::new(options),
            colours: Arc::default(),
            costs: Arc::default(),
        })
    }

    /// The values that a solution of [`Self::as_cover`] stands for.
    pub(crate) fn values_of_cover(&self, options: &[u32]) -> Vec<i64> {
        let mut values = vec![0; self.domains.len()];
        options
            .iter()
            .filter(|&&option| (option as usize) < self.domains.len())
            .for_each(|&at| values[at as usize] = 1);
        values
    }
}
