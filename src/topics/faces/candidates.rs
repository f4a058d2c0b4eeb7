//! The set packing, as an integer program and as an exact cover.

use crate::model::proof::Weighting;
use crate::model::{Cover, Error, ItemId, Program, Rows, Rule};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Faces to choose from. Two conflict exactly if they lie in the same *clique*: the candidates that show one
/// group of facelets, or those of one assembly.
pub struct Candidates {
    /// The candidates in each clique: the groups of facelets first, then the assemblies that have several.
    members: Rows<u32>,
    /// The cliques of each candidate.
    cliques: Rows<u32>,
    /// The facelets in each group.
    group_sizes: Vec<usize>,
    /// The facelets in no candidate.
    unused: usize,
    area: usize,
}

impl Candidates {
    /// Takes pairs of an assembly and `area` of the `facelets`, with each assembly's pairs together.
    pub fn new(faces: &[(u32, &[u32])], facelets: usize, area: usize) -> Self {
        let shown =
            faces.iter().zip(0..).flat_map(|(&(_, set), face)| set.iter().map(move |&f| (f as usize, face)));
        let columns = Rows::<u32>::grouped(facelets, shown);
        let (mut members, mut group_sizes) = (Rows::default(), Vec::new());
        let mut groups = FxHashMap::<&[u32], usize>::default();
        for column in columns.iter().filter(|column| !column.is_empty()) {
            let group = *groups.entry(column).or_insert_with(|| {
                members.push(column.iter().copied());
                group_sizes.push(0);
                group_sizes.len() - 1
            });
            group_sizes[group] += 1;
        }
        let mut first = 0;
        for (count, _) in faces.iter().map(|&(assembly, _)| assembly).dedup_with_count() {
            if count > 1 {
                members.push(first..first + count as u32);
            }
            first += count as u32;
        }
        let pairs = members
            .iter()
            .zip(0..)
            .flat_map(|(faces, clique)| faces.iter().map(move |&f| (f as usize, clique)));
        let cliques = Rows::grouped(faces.len(), pairs);
        Self { unused: facelets - group_sizes.iter().sum::<usize>(), members, cliques, group_sizes, area }
    }

    pub fn len(&self) -> usize {
        self.cliques.len()
    }

    /// The candidates in each clique.
    pub fn members(&self) -> &Rows<u32> {
        &self.members
    }

    /// The cliques of each candidate.
    pub fn cliques(&self) -> &Rows<u32> {
        &self.cliques
    }

    /// The groups of facelets, with the one of those in no candidate.
    pub fn facelet_groups(&self) -> usize {
        self.group_sizes.len() + usize::from(self.unused > 0)
    }

    /// One 0-1 variable per candidate, and one row per clique.
    pub fn program(&self) -> Program {
        Program::set_packing(
            self.len(),
            self.members.iter().map(|members| members.iter().map(|&face| face as usize).collect()),
        )
    }

    /// The multipliers for the bound by counting: the facelets in use, over the facelets in a face.
    pub fn counting_weighting(&self) -> Weighting {
        Weighting::new(self.area as i128, (0..).zip(self.group_sizes.iter().map(|&size| size as i128)))
    }

    /// The cover whose solutions are the sets of `size` faces or more, if there are facelets enough for one.
    ///
    /// Its first options are the candidates. Each of the others leaves one facelet blank, from a common allowance.
    pub fn cover(&self, size: usize) -> Result<Option<Cover>, Error> {
        let Some(spare) = self.group_sizes.iter().sum::<usize>().checked_sub(size * self.area) else {
            return Ok(None);
        };
        let mut cover = Cover::builder();
        let mut items = Rows::<ItemId>::default();
        for clique in 0..self.members.len() {
            let own: Result<Vec<ItemId>, Error> = match self.group_sizes.get(clique) {
                Some(&size) => {
                    (0..size).map(|facelet| cover.primary(format!("group{clique}.{facelet}"))).collect()
                }
                None => cover.secondary(format!("assembly{clique}")).map(|item| vec![item]),
            };
            items.push(own?);
        }
        for cliques in self.cliques.iter() {
            cover.option(cliques.iter().flat_map(|&clique| &items[clique as usize]).copied())?;
        }
        if spare > 0 {
            let allowance = cover.item("blank", Rule::Primary { min: 0, max: spare as u32 })?;
            for &facelet in items.iter().take(self.group_sizes.len()).flatten() {
                cover.option([facelet, allowance])?;
            }
        }
        Ok(Some(cover.build()))
    }
}
