//! Writes what is left of a count, complete with its matrices, so that reading it needs no plan to be made again.
//!
//! `docs/internals/stored-work.md` gives the format, which must stay readable.

use super::{Retry, Search, Subject, Task};
use crate::model::proof_writer::push_number;
use crate::model::{Cover, Rule};
use crate::solve::cover::counting::{Tally, Term};
use crate::solve::cover::plan::Sweep;
use crate::solve::cover::search::agenda::Work;
use crate::solve::cover::state::State;
use crate::solve::cover::symmetry::group::Group;
use crate::solve::cover::symmetry::orbits::Start;
use num_bigint::BigUint;
use std::sync::Arc;

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
    /// The matrices written so far. Many tasks share one.
    covers: Vec<Cover>,
}

impl Writer {
    pub fn number(&mut self, number: impl TryInto<u64>) {
        push_number(&mut self.bytes, number.try_into().unwrap_or(u64::MAX).into());
    }

    pub fn list<T>(
        &mut self,
        values: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let values = values.into_iter();
        self.number(values.len());
        values.for_each(|value| write(self, value));
    }

    pub fn numbers<T: Copy + TryInto<u64>>(&mut self, numbers: &[T]) {
        self.list(numbers, |out, &number| out.number(number));
    }

    /// The kind of a plain search, or that of a weighted one and its factors.
    pub fn kind(&mut self, [plain, weighted]: [u8; 2], factors: &[u16]) {
        if factors.is_empty() {
            return self.number(plain);
        }
        self.number(weighted);
        self.numbers(factors);
    }

    pub fn tally(&mut self, Tally { orders, terms }: &Tally) {
        self.numbers(orders);
        self.list(terms, |out, Term { task, times }| {
            out.numbers(times);
            out.task(task);
        });
    }

    pub fn start(&mut self, start: &Start) {
        self.numbers(&start.chosen);
        self.numbers(&start.banned);
        self.number(start.weight);
    }

    /// Names the options that are taken and banned, which mean the same under any branching rule.
    pub fn work(&mut self, work: &Work, starts: &[Start], state: &mut State) {
        self.number(work.starts.start);
        self.number(work.starts.end);
        starts[work.starts.start].enter(state);
        self.list(&work.cursor, |out, branch| {
            let options = branch.options(state);
            out.number(branch.item.map_or(0, |item| item + 1));
            out.number(options.start);
            out.number(options.end);
            branch.descend(state);
        });
    }

    pub fn group(&mut self, group: &Group) {
        self.list(group.generators(), |out, images| out.numbers(&images));
    }

    fn task(&mut self, task: &Task) {
        match task {
            Task::Done(count) => {
                self.number(0);
                self.big(count);
            }
            Task::Fresh(Subject::Whole(cover, group)) => {
                self.begin(1, cover);
                self.group(group);
            }
            Task::Fresh(Subject::Taken(problem, option)) => {
                self.begin(2, &problem.cover);
                self.number(*option);
            }
            Task::Fresh(Subject::Folded(cover, symmetry)) => {
                self.begin(3, cover);
                self.numbers(symmetry);
            }
            Task::Search(Search { problem, starts, left, so_far }, retry) => {
                self.kind([4, 8], &problem.factors);
                self.cover(&problem.cover);
                self.list(starts.iter(), Self::start);
                let mut state = State::new(Arc::clone(problem));
                self.list(left, |out, work| out.work(work, starts, &mut state));
                self.big(so_far);
                self.list(retry, Self::retry);
            }
            Task::Sweep(Sweep { problem, position, rival }, retry) => {
                self.begin(5, &problem.cover);
                self.numbers(&position.order);
                self.list(&position.reached, |out, (step, layer)| {
                    [*step, layer.words(), layer.record_words() - layer.words()]
                        .into_iter()
                        .for_each(|n| out.number(n));
                    out.numbers(layer.records());
                });
                let pace = position.pace;
                [pace.work, pace.added, pace.merged, *rival]
                    .into_iter()
                    .for_each(|number| self.number(number));
                self.list(retry, Self::retry);
            }
            Task::Sum(sum, terms) => {
                self.number(6);
                self.big(sum);
                self.list(terms, |out, (weight, task)| {
                    out.big(weight);
                    out.task(task);
                });
            }
            Task::Product(product, factors) => {
                self.number(7);
                self.big(product);
                self.list(factors, Self::task);
            }
        }
    }

    fn begin(&mut self, kind: u8, cover: &Cover) {
        self.number(kind);
        self.cover(cover);
    }

    fn retry(&mut self, retry: &Retry) {
        self.cover(&retry.problem.cover);
        self.group(&retry.group);
        self.number(retry.due);
        self.number(retry.spent);
    }

    /// Its number among those written, and if it is new, its items and options.
    fn cover(&mut self, cover: &Cover) {
        // Shared matrices come close together, and a product may have very many others.
        let mut recent = (self.covers.len().saturating_sub(64)..self.covers.len()).rev();
        let known = recent.find(|&index| Arc::ptr_eq(&self.covers[index].options, &cover.options));
        self.number(known.unwrap_or(self.covers.len()));
        if known.is_some() {
            return;
        }
        self.covers.push(cover.clone());
        self.list(cover.items(), |out, item| {
            let (min, max) = item.rule.bounds();
            [u32::from(item.rule == Rule::Secondary), min, max]
                .into_iter()
                .for_each(|number| out.number(number));
        });
        self.list(cover.options(), |out, entries| {
            out.list(entries, |out, entry| {
                out.number(entry.item.index());
                out.number(entry.colour.map_or(0, |colour| colour.index() + 1));
            });
        });
    }

    fn big(&mut self, number: &BigUint) {
        self.numbers(&number.to_u32_digits());
    }
}
