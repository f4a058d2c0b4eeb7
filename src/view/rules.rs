//! What a solver has to know of a packing beyond its drawing, in words.

use crate::model::{Packing, Piece};
use itertools::Itertools;

pub fn sentences(packing: &Packing) -> Vec<String> {
    let about = |is_meant: &dyn Fn(&Piece) -> bool, words: &str| {
        let mut names =
            packing.pieces.iter().filter(|piece| is_meant(piece)).map(|piece| &piece.name).peekable();
        names.peek()?;
        Some(format!(
            "{} {words}.",
            if packing.pieces.iter().all(is_meant) { "The pieces".into() } else { names.join(", ") }
        ))
    };
    let pieces = [
        about(&|piece| !piece.rotate, "may not be rotated"),
        about(&|piece| !piece.flip, "may not be turned over"),
        about(&|piece| piece.on_border == Some(true), "must touch the border"),
        about(&|piece| piece.on_border == Some(false), "must not touch the border"),
    ];
    let contacts = packing.rules.contacts.iter().map(|(pair, &must)| {
        let [one, other] = pair.map(|piece| &packing.pieces[piece].name);
        format!("{one} must {}touch {other}.", if must { "" } else { "not " })
    });
    let symmetric =
        packing.rules.symmetric.iter().map(|one| format!("The solution has {} symmetry.", one.name()));
    let ends = ["left and right", "top and bottom", "front and back"].into_iter().zip(packing.wrap);
    let ends = ends.filter(|&(_, length)| length > 0).map(|(ends, _)| format!("The {ends} ends are joined."));
    let optional = packing.target.iter().filter(|site| site.optional).count();
    let holes = match packing.holes.filter(|&most| (most as usize) < optional) {
        Some(0) => None,
        Some(most) => Some(format!("Up to {most} of the cells may stay empty.")),
        None => (optional > 0).then(|| "Cells with a dot may stay empty.".to_owned()),
    };
    pieces.into_iter().flatten().chain(contacts).chain(symmetric).chain(ends).chain(holes).collect()
}
