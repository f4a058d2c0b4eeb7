//! Variables that no chain of rows connects are searched apart, and their best scores added up.

use super::warm_start::WarmStart;
use crate::model::Rows;
use crate::model::proof::{TreeStep, Weighting};
use crate::solve::cover::partition::Partition;
use crate::solve::ilp::formulation::Formulation;
use crate::solve::ilp::log::Log;
use crate::solve::ilp::record::{Host, Record, Stop};
use crate::solve::ilp::search::{Search, Task, placed};
use itertools::Itertools;

/// The host of a part's search, which passes each poll on to that of the whole.
struct Whole<'a> {
    search: &'a mut Search,
    host: &'a mut dyn Host,
    /// For the last part: its variables, and the values and the score of the others.
    rest: Option<(&'a [u32], &'a [i64], i128)>,
}

impl Host for Whole<'_> {
    fn poll(&mut self, record: &mut Record, log: &mut Log, work: usize) -> Result<(), Stop> {
        if let (Some((variables, others, score)), Some(best)) = (self.rest, &record.best) {
            if record.score().is_some_and(|own| !self.search.record.rules_out(score + own)) {
                self.search.offer(&placed(others, variables, best));
            }
            self.search.record.cap = self.search.record.cap.min(record.bound().saturating_add(score));
        }
        self.search.work += work;
        std::mem::swap(log, &mut self.search.log);
        let polled = self.search.poll(self.host);
        std::mem::swap(log, &mut self.search.log);
        polled.map_err(|stop| if stop == Stop::Settled { Stop::Told } else { stop })
    }
}

impl Search {
    /// Settles the root, if it falls into parts.
    pub(super) fn solve_parts(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        if self.task != Task::Optimise || !self.settings.reduce {
            return Ok(());
        }
        let parts = self.parts();
        let start = self.lp.as_ref().map(|lp| WarmStart::of(&self.formulation, lp));
        let mut values: Vec<i64> = self.domains.bounds.iter().map(|domain| domain.0).collect();
        let mut score = self.formulation.within(&self.domains.bounds).0.offset;
        let (mut lemmas, count) = (Vec::new(), parts.len());
        for (index, (variables, mut formulation)) in parts.into_iter().enumerate() {
            let terms = variables.iter().map(|&at| (at, self.formulation.scores[at as usize]));
            let terms = terms.filter(|term| term.1 != 0).collect_vec();
            formulation.objective_id = self.log.begin_lemma(&self.formulation, &terms, None);
            lemmas.push((formulation.objective_id, 1));
            let mut part = Self::of(formulation, Task::Optimise, &self.settings);
            part.log = std::mem::take(&mut self.log);
            let incumbent =
                self.incumbent().map(|all| variables.iter().map(|&at| all[at as usize]).collect_vec());
            incumbent.into_iter().for_each(|own| _ = part.offer(&own));
            let rest = (index + 1 == count).then_some((&variables[..], &values[..], score));
            let whole = &mut Whole { search: self, host, rest };
            let ended = part.run_from(start.clone().filter(|_| 4 * variables.len() > values.len()), whole);
            self.log = std::mem::take(&mut part.log);
            self.log.next_row = lemmas[index].0 + 1;
            self.work += part.work;
            if ended.is_err() {
                self.log.push(|| TreeStep::Restart);
                self.log.prune();
            }
            self.log.push(|| TreeStep::Settle(part.record.score()));
            match (ended, part.record.score().zip(part.record.best)) {
                (Err(_), _) if self.record.rules_out(self.root_cap) => return Err(Stop::Settled),
                (Err(stop), _) => return Err(stop),
                (Ok(()), None) => return Err(self.close_root()),
                (Ok(()), Some((own, best))) => {
                    variables.iter().zip(best).for_each(|(&at, value)| values[at as usize] = value);
                    score += own;
                }
            }
        }
        if count == 0 {
            return Ok(());
        }
        self.offer(&values);
        assert!(self.record.rules_out(score), "the best solutions of the parts make one of the whole");
        self.log.push(|| TreeStep::Combine(Weighting::new(1, lemmas)));
        Err(self.close_root())
    }

    /// The variables and the formulation of each part, from the smallest, if at least two have rows.
    fn parts(&mut self) -> Vec<(Vec<u32>, Formulation)> {
        let (whole, kept) = self.formulation.within(&self.domains.bounds);
        self.work += 30 * whole.entries();
        let mut linked = Partition::new(kept.len());
        let rows = || whole.rows.iter().filter(|row| !row.terms.is_empty());
        for row in rows() {
            row.terms[1..].iter().for_each(|term| linked.join(row.terms[0].0 as usize, term.0 as usize));
        }
        let roots =
            rows().map(|row| linked.root(row.terms[0].0 as usize)).sorted_unstable().dedup().collect_vec();
        if roots.len() < 2 || rows().count() < whole.rows.len() {
            return Vec::new();
        }
        // A variable that is in no row joins the first part.
        let part_of =
            (0..kept.len()).map(|at| roots.binary_search(&linked.root(at)).unwrap_or(0)).collect_vec();
        let variables = Rows::grouped(roots.len(), part_of.iter().copied().zip(0u32..));
        let rows = whole.rows.iter().map(|row| part_of[row.terms[0].0 as usize]).zip(0usize..);
        let (rows, mut places) = (Rows::grouped(roots.len(), rows), vec![0; kept.len()]);
        variables
            .iter()
            .flat_map(|own| own.iter().zip(0..))
            .for_each(|(&at, place)| places[at as usize] = place);
        let parts = variables.iter().zip(rows.iter()).map(|(variables, rows)| {
            let part =
                whole.part(variables, rows.iter().map(|&row| &whole.rows[row]), &places, &whole.domains);
            (variables.iter().map(|&at| kept[at as usize]).collect_vec(), part)
        });
        parts.sorted_by_key(|part| part.0.len()).collect()
    }
}
