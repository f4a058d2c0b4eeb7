//! How one cover is divided among all the shards, as plain data. `docs/internals/stored-work.md` gives its bytes.
//!
//! It holds no matrix. A shard derives those that it needs, which costs far less than deciding on them did.

use crate::model::ProofWriter;
use crate::model::fingerprint::Fingerprint;
use crate::model::proof::Step;
use crate::solve::cover::plan::DEEPEST;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::cover::task::{Damaged, Reader, Writer};
use std::collections::BTreeSet;

/// Each level of pieces is a step within a step of a proof, and a level of recursion here.
pub const DEEPEST_PIECE: usize = 48;

pub enum Division {
    /// One shard counts the cover as its engine sees fit.
    Whole(Leaf),
    /// It begins with the factors of the items, if they have any.
    Search(Vec<u16>, Reduction, Vec<(Start, Branch)>),
    /// So many times what each option leaves.
    Sum(Reduction, Vec<(u64, u32, Division)>),
    /// The places of the smaller parts, which every shard counts, and the largest part.
    Product(Vec<u64>, Box<Division>),
}

/// Work that goes to one shard.
pub struct Leaf {
    /// From 0.
    pub owner: usize,
    /// Where its proof belongs in the steps of the division.
    pub place: u64,
}

pub struct Reduction {
    /// If there is such a list, the rest speaks of the residue without these options.
    pub banned: Option<Vec<u32>>,
    /// That of the matrix of which the rest speaks, so that no release can mistake its numbers.
    pub matrix: Fingerprint,
}

/// A subtree of a search.
pub enum Branch {
    Piece(Leaf),
    Split(Box<Cases>),
}

/// Child k takes the forced options and option k, and bans the earlier ones. A child may follow that bans them all.
pub struct Cases {
    pub forced: Vec<u32>,
    pub options: Vec<u32>,
    pub children: Vec<Branch>,
}

/// What the leaves that are read must keep within.
pub struct Bounds {
    pub shards: usize,
    /// From the place of the last leaf to the end of the steps.
    pub places: std::ops::RangeInclusive<u64>,
}

impl Division {
    /// Whether a shard has anything to count.
    pub fn concerns(&self, shard: usize) -> bool {
        match self {
            Self::Whole(leaf) => leaf.owner == shard,
            Self::Search(.., starts) => starts.iter().any(|(_, branch)| branch.concerns(shard)),
            Self::Sum(_, terms) => terms.iter().any(|(.., term)| term.concerns(shard)),
            Self::Product(..) => true,
        }
    }

    /// Adds the shards that have work of their own.
    pub fn add_owners(&self, owners: &mut BTreeSet<usize>) {
        match self {
            Self::Whole(leaf) => _ = owners.insert(leaf.owner),
            Self::Search(.., starts) => starts.iter().for_each(|(_, branch)| branch.add_owners(owners)),
            Self::Sum(_, terms) => terms.iter().for_each(|(.., term)| term.add_owners(owners)),
            Self::Product(_, largest) => largest.add_owners(owners),
        }
    }

    pub fn write(&self, out: &mut Writer) {
        match self {
            Self::Whole(leaf) => {
                out.number(0);
                leaf.write(out);
            }
            Self::Search(factors, reduction, starts) => {
                out.kind([1, 4], factors);
                reduction.write(out);
                out.list(starts, |out, (start, branch)| {
                    out.start(start);
                    branch.write(out);
                });
            }
            Self::Sum(reduction, terms) => {
                out.number(2);
                reduction.write(out);
                out.list(terms, |out, (weight, option, term)| {
                    out.number(*weight);
                    out.number(*option);
                    term.write(out);
                });
            }
            Self::Product(places, largest) => {
                out.number(3);
                out.numbers(places);
                largest.write(out);
            }
        }
    }

    /// The options are held against their matrix only when a share is taken.
    pub fn read(input: &mut Reader, bounds: &mut Bounds, depth: usize) -> Result<Self, Damaged> {
        Ok(match input.number::<u8>()? {
            0 => Self::Whole(bounds.leaf(input)?),
            kind @ (1 | 4) => Self::Search(
                input.factors(kind == 4)?,
                Reduction::read(input)?,
                input.list(|input| {
                    let (chosen, banned) = (input.list(Reader::number)?, input.list(Reader::number)?);
                    let start = Start { chosen, banned, weight: input.number()?, ..Start::default() };
                    Ok((start, Branch::read(input, bounds, 0)?))
                })?,
            ),
            2 if depth < DEEPEST => Self::Sum(
                Reduction::read(input)?,
                input.list(|input| {
                    Ok((input.number()?, input.number()?, Self::read(input, bounds, depth + 1)?))
                })?,
            ),
            3 if depth < DEEPEST => Self::Product(
                input.list(|input| bounds.place(input))?,
                Box::new(Self::read(input, bounds, depth + 1)?),
            ),
            _ => return Err(Damaged),
        })
    }
}

/// Writes the step that gives a node to a shard.
pub fn leaf(owner: usize, out: &mut ProofWriter) -> Leaf {
    out.number(Step::Shard as usize);
    out.number(owner);
    Leaf { owner, place: out.position() }
}

impl Leaf {
    fn write(&self, out: &mut Writer) {
        out.number(self.owner);
        out.number(self.place);
    }
}

impl Bounds {
    fn place(&mut self, input: &mut Reader) -> Result<u64, Damaged> {
        let place = Some(input.number()?).filter(|place| self.places.contains(place)).ok_or(Damaged)?;
        self.places = place..=*self.places.end();
        Ok(place)
    }

    fn leaf(&mut self, input: &mut Reader) -> Result<Leaf, Damaged> {
        let owner = Some(input.number()?).filter(|&owner| owner < self.shards).ok_or(Damaged)?;
        Ok(Leaf { owner, place: self.place(input)? })
    }
}

impl Reduction {
    fn write(&self, out: &mut Writer) {
        out.list(&self.banned, |out, banned| out.numbers(banned));
        out.bytes.extend(self.matrix);
    }

    fn read(input: &mut Reader) -> Result<Self, Damaged> {
        let banned = input.list(|input| input.list(Reader::number))?.pop();
        let (&matrix, rest) = input.bytes.split_first_chunk().ok_or(Damaged)?;
        input.bytes = rest;
        Ok(Self { banned, matrix })
    }
}

impl Branch {
    pub fn concerns(&self, shard: usize) -> bool {
        match self {
            Self::Piece(leaf) => leaf.owner == shard,
            Self::Split(cases) => cases.children.iter().any(|child| child.concerns(shard)),
        }
    }

    fn add_owners(&self, owners: &mut BTreeSet<usize>) {
        match self {
            Self::Piece(leaf) => _ = owners.insert(leaf.owner),
            Self::Split(cases) => cases.children.iter().for_each(|child| child.add_owners(owners)),
        }
    }

    fn write(&self, out: &mut Writer) {
        match self {
            Self::Piece(leaf) => {
                out.number(0);
                leaf.write(out);
            }
            Self::Split(cases) => {
                out.number(1);
                out.numbers(&cases.forced);
                out.numbers(&cases.options);
                out.list(&cases.children, |out, child| child.write(out));
            }
        }
    }

    fn read(input: &mut Reader, bounds: &mut Bounds, depth: usize) -> Result<Self, Damaged> {
        match input.number::<u8>()? {
            0 => bounds.leaf(input).map(Self::Piece),
            1 if depth < DEEPEST_PIECE => {
                let (forced, options) = (input.list(Reader::number)?, input.list(Reader::number)?);
                let children = input.list(|input| Self::read(input, bounds, depth + 1))?;
                let fits = (options.len()..=options.len() + 1).contains(&children.len());
                fits.then(|| Self::Split(Box::new(Cases { forced, options, children }))).ok_or(Damaged)
            }
            _ => Err(Damaged),
        }
    }
}
