//! The engines for covers, and all that differs between them. An engine is a variant and a row of [`Engine::row`].
//!
//! The rows are plain data, since the settings that every method reads have an engine in them.

use crate::model::Error;

/// A method of search. All give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever random probes find best, after reducing the matrix and looking for its symmetries.
    #[default]
    Auto,
    /// Algorithm X on bit sets, as soon as what remains of the matrix fits in a few megabytes.
    Bits,
    /// Algorithm X on lists and counters alone.
    Sparse,
    /// A sweep over the items that merges equal subproblems. It only counts: a listing uses the plain search.
    Memo,
    /// The `dancing-links` crate, as a second opinion. It has one thread, no colours and no multiplicities,
    /// and lists solutions in an order of its own.
    DancingLinks,
    /// Learning from conflicts, as a SAT solver does. It is for finding one solution or a few. It has one thread,
    /// remembers every solution that it has given, and lists them in an order of its own.
    Learn,
}

/// How an engine counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    /// By whatever the planner chooses.
    Planned,
    Search,
    Sweep,
    DancingLinks,
    Learning,
}

/// How an engine lists solutions, and finds one.
#[derive(Clone, Copy)]
pub enum Enumeration {
    Search,
    DancingLinks,
    /// By the members of the portfolio that the engine has.
    Portfolio,
}

/// When a search hands a subtree to the bit kernel.
#[derive(Clone, Copy)]
pub enum KernelUse {
    Never,
    IfItFits,
    IfFaster,
}

/// What not every engine can do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ability {
    Resuming,
    Shards,
    Proofs,
    /// Proofs that there is no solution.
    Refutations,
    NodeLimit,
    Multiplicities,
}

struct Row {
    name: &'static str,
    counting: Counting,
    enumeration: Enumeration,
    kernel_use: KernelUse,
    lacks: &'static [Ability],
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Bits, Self::Sparse, Self::Memo, Self::DancingLinks, Self::Learn];

    fn row(self) -> Row {
        use Ability::{Multiplicities, NodeLimit, Proofs, Refutations, Resuming, Shards};
        let searching = |name, counting, kernel_use| Row {
            name,
            counting,
            enumeration: Enumeration::Search,
            kernel_use,
            lacks: &[],
        };
        match self {
            Self::Auto => searching("auto", Counting::Planned, KernelUse::IfFaster),
            Self::Bits => searching("bits", Counting::Search, KernelUse::IfItFits),
            Self::Sparse => searching("sparse", Counting::Search, KernelUse::Never),
            Self::Memo => searching("memo", Counting::Sweep, KernelUse::IfFaster),
            Self::DancingLinks => Row {
                name: "dancing-links",
                counting: Counting::DancingLinks,
                enumeration: Enumeration::DancingLinks,
                kernel_use: KernelUse::IfFaster,
                lacks: &[Resuming, Shards, Proofs, Refutations, NodeLimit, Multiplicities],
            },
            Self::Learn => Row {
                name: "learn",
                counting: Counting::Learning,
                enumeration: Enumeration::Portfolio,
                kernel_use: KernelUse::IfFaster,
                lacks: &[Resuming, Shards, Proofs, NodeLimit],
            },
        }
    }

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub(crate) fn counting(self) -> Counting {
        self.row().counting
    }

    pub(crate) fn enumeration(self) -> Enumeration {
        self.row().enumeration
    }

    pub(crate) fn kernel_use(self) -> KernelUse {
        self.row().kernel_use
    }

    /// Whether it may try any method first, such as a greedy one.
    pub(crate) fn is_automatic(self) -> bool {
        self.counting() == Counting::Planned
    }

    /// Whether it finds a first solution by members that take turns, be it only one, and not by a listing.
    pub(crate) fn has_portfolio(self) -> bool {
        matches!(self.counting(), Counting::Planned | Counting::Learning)
    }

    pub(crate) fn has(self, ability: Ability) -> bool {
        !self.row().lacks.contains(&ability)
    }

    pub(crate) fn require(self, ability: Ability) -> Result<(), Error> {
        if self.has(ability) { Ok(()) } else { Err(self.refusal(ability)) }
    }

    pub(crate) fn refusal(self, ability: Ability) -> Error {
        let what = match ability {
            Ability::Resuming => "be resumed",
            Ability::Shards => "search a shard",
            Ability::Proofs if self.has(Ability::Refutations) => "prove more than that there is no solution",
            Ability::Proofs | Ability::Refutations => "write a proof",
            Ability::NodeLimit => "count its nodes",
            Ability::Multiplicities => "handle multiplicities, which copies of a piece and holes need",
        };
        Error::input(format!("the {} engine cannot {what}", self.name()), "use the default engine")
    }

    /// The nearest engine whose proofs meet every solution, which those of a plan or a sweep do not.
    pub(crate) fn meeting_solutions(self) -> Self {
        match self.counting() {
            Counting::Planned | Counting::Sweep | Counting::Learning => Self::Bits,
            Counting::Search | Counting::DancingLinks => self,
        }
    }
}
