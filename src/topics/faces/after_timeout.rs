//! Faces to show when time ran out before every assembly had been seen.
//!
//! A face that is unique among the assemblies seen need not be unique among all. But an assembly that shows it
//! too has half its pieces pinned to one side, so a small search of its own lists every such *rival*.

use super::census::Census;
use super::facelet_index::{FaceletIndex, PosedPiece};
use super::local_search::LocalSearch;
use super::showing::footprint;
use super::survey::{Survey, is_uniform, refused};
use crate::compile::{Encoding, compile};
use crate::model::{
    Answer, Cover, Error, ErrorKind, Face, Placement, Puzzle, Rows, Side, Uniqueness, Unlimited,
};
use crate::solve::cover::{Group, Listing};
use crate::solve::{Engine, Settings};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How far the time limit may be overrun.
const GRACE: Duration = Duration::from_millis(500);
/// How many assemblies have their faces looked at: a few first, in case each has very many.
const SAMPLES: [usize; 2] = [20, 400];
const ROUNDS: usize = 8;
const STEPS: u64 = 1_000;

/// Disjoint faces, each proved unique and accepted by the checker.
pub fn faces_after_timeout(
    puzzle: &Puzzle,
    survey: &Survey,
    reading: Uniqueness,
    settings: &Settings,
) -> Result<Vec<Face>, Error> {
    let mut best = Vec::new();
    if survey.assemblies.is_empty() {
        return Ok(best);
    }
    let settings = Settings {
        deadline: Some(Instant::now() + GRACE),
        threads: 1,
        engine: Engine::Auto,
        ..settings.clone()
    };
    let attempt = |size| extend_after_timeout(&mut best, size, puzzle, survey, reading, &settings);
    match SAMPLES.into_iter().try_for_each(attempt) {
        Err(error) if error.kind() == ErrorKind::Internal => return Err(error),
        // Running out of time or of room leaves what has been proved.
        Ok(()) | Err(_) => survey.checker.check(&best).map_err(refused)?,
    }
    Ok(best)
}

/// Keeps in `best` the largest set proved so far, from the faces of a sample of the assemblies.
pub(super) fn extend_after_timeout(
    best: &mut Vec<Face>,
    sample_size: usize,
    puzzle: &Puzzle,
    survey: &Survey,
    reading: Uniqueness,
    settings: &Settings,
) -> Result<(), Error> {
    let sample: Rows<PosedPiece> = (survey.assemblies.iter())
        .step_by(survey.assemblies.len().div_ceil(sample_size))
        .map(|parts| parts.iter().copied())
        .collect();
    let census = Census::new(&survey.facelet_index, &sample, reading, || settings.limit())?;
    let rivals = Rivals::new(puzzle, &survey.facelet_index)?;
    let (mut walk, mut proved) = (LocalSearch::new(&census.candidates), BTreeSet::new());
    for _ in 0..ROUNDS {
        let (mut chosen, mut faces) = (Vec::new(), Vec::new());
        walk.improve(&mut chosen, survey.checker.ceiling(), STEPS, settings);
        for candidate in chosen {
            let face = [census.face(candidate)];
            let known = reading == Uniqueness::None || proved.contains(&candidate);
            if known
                || survey
                    .checker
                    .check_unique(&face, reading, rivals.of(&face[0], settings)?.into_iter())
                    .is_ok()
            {
                proved.insert(candidate);
                faces.extend(face);
            } else {
                walk.ban(candidate);
            }
            if faces.len() > best.len() {
                best.clone_from(&faces);
            }
        }
    }
    Ok(())
}

pub(super) struct Rivals<'a> {
    facelet_index: &'a FaceletIndex<'a>,
    encoding: Box<dyn Encoding>,
    /// For each side that a rival may use, the footprint there of each option.
    footprints: Vec<Vec<Option<Vec<u32>>>>,
}

impl<'a> Rivals<'a> {
    pub fn new(puzzle: &Puzzle, facelet_index: &'a FaceletIndex) -> Result<Self, Error> {
        let encoding = compile(puzzle, &Unlimited)?;
        let part = |option: usize| facelet_index.part(placements(&*encoding, &[option as u32]).first()?);
        let parts: Vec<Option<PosedPiece>> = (0..encoding.cover().options().len()).map(part).collect();
        let sides =
            Side::ALL.into_iter().take(if is_uniform(facelet_index.packing) { 1 } else { Side::ALL.len() });
        let footprints = sides
            .map(|side| parts.iter().map(|&part| footprint(facelet_index, part?, side)).collect())
            .collect();
        Ok(Self { facelet_index, encoding, footprints })
    }

    /// Among them is a turn of every assembly that can show the facelets of this face, in any pose.
    pub fn of(&self, face: &Face, settings: &Settings) -> Result<Vec<Vec<Placement>>, Error> {
        let parts = face.placements.iter().filter_map(|placement| self.facelet_index.part(placement));
        let shown: Vec<Vec<u32>> =
            parts.filter_map(|part| footprint(self.facelet_index, part, face.side)).collect();
        let (whole, mut rivals) = (self.encoding.cover(), Vec::new());
        for footprints in &self.footprints {
            let fits = |&option: &usize| footprints[option].as_ref().is_none_or(|own| shown.contains(own));
            let kept: Vec<usize> = (0..footprints.len()).filter(fits).collect();
            let options =
                Arc::new(kept.iter().map(|&option| whole.options[option].iter().copied()).collect());
            let cover = Cover { options, costs: Arc::default(), ..whole.clone() };
            for solution in Listing::new(&cover, &Group::default(), settings)? {
                let options =
                    solution.map_err(Error::stopped)?.into_iter().map(|option| kept[option as usize] as u32);
                rivals.push(placements(&*self.encoding, &options.collect::<Vec<_>>()));
            }
        }
        Ok(rivals)
    }
}

fn placements(encoding: &dyn Encoding, options: &[u32]) -> Vec<Placement> {
    let Answer::Placements(placements) = encoding.answer(options) else {
        unreachable!("a packing has placements")
    };
    placements
}
