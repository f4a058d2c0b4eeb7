//! Holds the solver's candidates against those that the checker derives from the same assemblies.

use super::census::Census;
use super::maximise::Stated;
use super::survey::{Survey, refused};
use crate::check::faces::{Assemblies, Candidate, Facelet, program};
use crate::check::proof::{Halt, Stream};
use crate::model::proof::Weighting;
use crate::model::{Error, Uniqueness};
use crate::solve::Settings;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// The checker's program, once it has come to the same candidates.
pub fn agreed(
    survey: &Survey,
    census: &Census,
    reading: Uniqueness,
    settings: &Settings,
) -> Result<Stated, Error> {
    let derived = derive(survey, reading, settings)?;
    let variables = variables(survey, census, &derived).ok_or_else(|| {
        let (own, derived) = (census.candidates.len(), derived.len());
        Error::internal(format!("the solver's {own} candidate faces are not the checker's {derived}"))
    })?;
    let (program, own) = (program(&derived), census.candidates.counting_weighting());
    let mut weights = BTreeMap::<Vec<usize>, i128>::new();
    for &(clique, weight) in &own.multipliers {
        let members =
            census.candidates.members()[clique as usize].iter().map(|&face| variables[face as usize]);
        *weights.entry(members.sorted_unstable().collect()).or_default() += weight;
    }
    // A clique of one is no row of the checker's. The variable's own bound does at least as well.
    let cliques =
        program.rows.iter().map(|row| row.terms.iter().map(|&(variable, _)| variable).collect_vec());
    let counting = Weighting::new(
        own.weight,
        (0..).zip(cliques.map(|clique| weights.get(&clique).copied().unwrap_or(0))),
    );
    Ok(Stated { program, variables, counting })
}

fn derive(survey: &Survey, reading: Uniqueness, settings: &Settings) -> Result<BTreeSet<Candidate>, Error> {
    let (mut nothing, limit) = (std::io::empty(), || settings.limit());
    let mut allowance = Stream::new(&mut nothing, settings.memory_bytes(), &limit);
    let mut assemblies = Assemblies::new();
    let derived = (survey.assemblies.iter())
        .try_for_each(|parts| {
            survey.checker.admit(&survey.facelet_index.placements(parts), &mut assemblies, &mut allowance)
        })
        .and_then(|()| survey.checker.candidates(&assemblies, reading, &mut allowance));
    if let Some(Halt::Limit(limit)) = allowance.halt {
        return Err(Error::stopped(limit));
    }
    let derived = derived.map_err(refused)?;
    if assemblies.len() != survey.assemblies.len() {
        return Err(Error::internal("the solver's assemblies are not the checker's"));
    }
    Ok(derived)
}

/// For each of the solver's candidates, its position among the checker's, if the two have the same.
fn variables(survey: &Survey, census: &Census, derived: &BTreeSet<Candidate>) -> Option<Vec<usize>> {
    let facelets = survey.facelet_index.every_facelet();
    let facelet = |number: u32| {
        let (piece, copy, cell, side) = facelets[number as usize];
        Facelet { piece, copy, cell, normal: side.normal() }
    };
    let derived = derived.iter().collect_vec();
    let variable = |candidate| {
        let (assembly, numbers) = census.candidate(candidate);
        derived.binary_search(&&(assembly, numbers.into_iter().map(facelet).sorted_unstable().collect())).ok()
    };
    let variables: Vec<usize> = (0..census.candidates.len()).map(variable).collect::<Option<_>>()?;
    variables.iter().copied().sorted_unstable().eq(0..derived.len()).then_some(variables)
}
