//! The most faces: a set of them, a listing of every assembly, and a bound on the candidates of those.

use super::{Stream, trace, tree};
use crate::check::faces::{Assemblies, FaceChecker, program};
use crate::check::flaw::{Flaw, require};
use crate::check::motion;
use crate::check::rebuild::Rebuilt;
use crate::model::{Answer, Face, Motion, Placement, ProvedFaces, Puzzle, Side, Uniqueness};

pub fn check(puzzle: &Puzzle, rebuilt: &Rebuilt, stream: &mut Stream) -> Result<ProvedFaces, Flaw> {
    let checker = FaceChecker::new(puzzle).map_err(|error| Flaw::new(error.message()))?;
    let unique = Uniqueness::ALL[stream.below(Uniqueness::ALL.len(), "the reading")?];
    let maximum = stream.below(checker.ceiling() + 1, "the number of faces")?;
    let faces = (0..maximum).map(|_| face(&checker, stream)).collect::<Result<Vec<_>, _>>()?;
    checker.check(&faces)?;

    let mut assemblies = Assemblies::new();
    for options in trace::solutions(rebuilt, stream)? {
        let Answer::Placements(solution) = rebuilt.answer(&options) else {
            unreachable!("a packing has placements")
        };
        checker.admit(&solution, &mut assemblies, stream)?;
    }
    let mut spent = Ok(());
    let others = assemblies.values().map_while(|assembly| {
        spent = stream.spend(checker.posing_work());
        spent.is_ok().then(|| checker.placements(assembly))
    });
    checker.check_unique(&faces, unique, others).and(spent)?;

    let program = program(&checker.candidates(&assemblies, unique, stream)?);
    let Some(bound) = tree::bound(stream, &program)? else {
        return Err(Flaw::new("the tree rules out even the empty set"));
    };
    require!(bound == maximum as i128, "the number of faces is {maximum}, but the tree's bound is {bound}");
    Ok(ProvedFaces { unique, assemblies: assemblies.len(), candidates: program.domains.len(), faces })
}

fn face(checker: &FaceChecker, stream: &mut Stream) -> Result<Face, Flaw> {
    let side = Side::ALL[stream.below(Side::ALL.len(), "a side")?];
    let pieces = stream.below(checker.packing.target.len() + 1, "the number of placements")?;
    let placements = (0..pieces).map(|_| placement(checker, stream)).collect::<Result<_, _>>()?;
    Ok(Face { side, placements })
}

fn placement(checker: &FaceChecker, stream: &mut Stream) -> Result<Placement, Flaw> {
    let FaceChecker { packing, cube, rotations, .. } = checker;
    let piece = &packing.pieces[stream.below(packing.pieces.len(), "a piece")?];
    let copy = stream.below(cube.stock(piece), "a copy")? as u32;
    let rotation = rotations[stream.below(rotations.len(), "a rotation")?];
    let too_far = || Flaw::new("a shift is beyond the range of coordinates");
    let mut step = || i32::try_from(stream.signed()?).map_err(|_| too_far());
    let motion = Motion { rotation, shift: [step()?, step()?, step()?] };
    stream.reserve(2 * size_of::<Placement>() + piece.name.len() + 2 * size_of_val(&piece.cells[..]))?;
    let cells = piece.cells.iter().map(|&cell| motion::apply(&motion, cell).ok_or_else(too_far));
    Ok(Placement {
        motion: Some(motion),
        copy: (cube.stock(piece) > 1).then_some(copy),
        ..Placement::new(&piece.name, cells.collect::<Result<_, _>>()?)
    })
}
