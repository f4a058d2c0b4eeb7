//! A disassembler that knows the options of a matrix.

use super::compilation::Compilation;
use crate::disassemble::{Disassembler, Opening, Placed};
use crate::model::{Error, Move, Packing};
use crate::solve::Settings;
use std::sync::Arc;

/// What a side rule makes of a solution.
#[derive(Default)]
pub struct Grade {
    /// A snake cube's loops, or an assembly's level. That is 0 if it is stuck, and 1 if levels are not wanted.
    pub number: usize,
    pub opening: Option<Opening>,
}

pub struct Tester {
    disassembler: Disassembler,
    /// For each option, one more than its position in `placed`, or 0 until it is met.
    positions: Vec<u32>,
    /// A hole places nothing.
    placed: Vec<Option<Placed>>,
    assembly: Vec<Placed>,
}

impl Tester {
    pub fn new(packing: &Arc<Packing>, most_work: u64, settings: &Settings) -> Self {
        let mut disassembler = Disassembler::new(packing, settings.learning);
        disassembler.work_left = most_work;
        Self { disassembler, positions: Vec::new(), placed: Vec::new(), assembly: Vec::new() }
    }

    pub fn work_left(&self) -> u64 {
        self.disassembler.work_left
    }

    pub fn grade(
        &mut self,
        compilation: &Compilation,
        options: &[u32],
        wants_level: bool,
        settings: &Settings,
    ) -> Result<Grade, Error> {
        self.assemble(compilation, options);
        if !wants_level {
            let comes_apart = self.disassembler.comes_apart(&self.assembly, settings)?;
            return Ok(Grade { number: comes_apart.into(), opening: None });
        }
        let opening = self.disassembler.opening(&self.assembly, settings)?;
        Ok(Grade { number: opening.as_ref().map_or(0, Opening::level), opening })
    }

    pub fn moves(
        &mut self,
        compilation: &Compilation,
        options: &[u32],
        opening: Option<Opening>,
        settings: &Settings,
    ) -> Result<Vec<Move>, Error> {
        self.assemble(compilation, options);
        self.disassembler.plan(&self.assembly, opening, settings)
    }

    fn assemble(&mut self, Compilation { encoding, .. }: &Compilation, options: &[u32]) {
        self.positions.resize(encoding.cover().options().len(), 0);
        self.assembly.clear();
        for &option in options {
            let position = &mut self.positions[option as usize];
            if *position == 0 {
                let answer = encoding.answer(&[option]);
                self.placed.push(answer.placements().first().map(|placed| self.disassembler.place(placed)));
                *position = self.placed.len() as u32;
            }
            self.assembly.extend(self.placed[*position as usize - 1]);
        }
    }
}
