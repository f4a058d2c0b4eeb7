//! The checker, tested by what it refuses, and the reader, by damaged maps.

use super::*;
use tenfold::Ink;
use tenfold::nets::{Facing, Walk};

type Damage<T> = (&'static str, fn(&mut T));

#[test]
fn the_checker_refuses_damaged_answers() {
    let map = NetMap::builtin("monkey-map").unwrap();
    let folding = map.fold(None).unwrap().unwrap();
    let walk = map.walk(Some(&folding)).unwrap();
    let foldings: [Damage<Folding>; 14] = [
        ("a dropped square", |f| _ = f.faces.pop()),
        ("no face size", |f| f.face_size = 0),
        ("a square off the map", |f| f.faces[0].row = usize::MAX),
        ("a shifted square", |f| f.faces[1].column += 1),
        ("a repeated square", |f| f.faces[2] = f.faces[1]),
        ("another box", |f| f.size = size("1x1x2")),
        ("a square in the air", |f| f.faces[3].origin = [i32::MAX; 3]),
        ("a flattened square", |f| f.faces[0].down = f.faces[0].right),
        ("two on one side", |f| (f.faces[4].origin, f.faces[4].down) = ([0; 3], [0, 1, 0])),
        ("a mirrored square", |f| (f.faces[0].right, f.faces[0].down) = (f.faces[0].down, f.faces[0].right)),
        ("a wrong normal", |f| f.faces[0].normal = [0, 0, 1]),
        ("a dropped transition", |f| _ = f.transitions.pop()),
        ("a wrong facing", |f| f.transitions[3].facing = Facing::Left),
        ("a wrong pair", |f| f.transitions[5].seam = 0),
    ];
    let walks: [Damage<Walk>; 6] = [
        ("another start", |w| w.start.column += 1),
        ("a dropped leg", |w| _ = w.route.pop()),
        ("a hidden wrap", |w| w.route[2].wraps.clear()),
        ("a hidden wall", |w| w.route[0].blocked = false),
        ("a step too many", |w| w.route[1].steps += 1u32),
        ("another end", |w| w.end.facing = Facing::Down),
    ];
    let mut report = String::new();
    for (case, damage) in foldings {
        let mut folding = folding.clone();
        damage(&mut folding);
        report += &format!("{case}: {}\n", map.check_folding(&folding).expect_err(case));
        assert!(map.walk(Some(&folding)).is_err(), "{case}");
    }
    for (case, damage) in walks {
        let mut walk = walk.clone();
        damage(&mut walk);
        report += &format!("{case}: {}\n", map.check_walk(Some(&folding), &walk).expect_err(case));
    }
    report += &format!("the folded walk as a flat one: {}\n", map.check_walk(None, &walk).unwrap_err());
    insta::assert_snapshot!(report);
}

#[test]
fn a_damaged_map_is_walked_or_refused_as_input() {
    let (mut roll, mut walked, mut refused) = (dice(4), 0, 0);
    let letters: Vec<char> = ".#  \n\n\r\tLR09-é\u{feff}".chars().collect();
    for _ in 0..4000 {
        let mut text: Vec<char> = include_str!("../../../models/nets/staircase.txt").chars().collect();
        for _ in 0..=roll(3) {
            let at = roll(text.len());
            text.splice(at..at + roll(2), (0..roll(2)).map(|_| letters[roll(letters.len())]));
        }
        let (text, size) = (String::from_iter(text), (roll(2) == 0).then_some(BoxSize::CUBE));
        let drawing = text.parse().and_then(|map: NetMap| {
            let flat = map.walk(None)?.draw(&map, Ink::Plain);
            Ok(match map.fold(size)? {
                Ok(folding) => {
                    flat + &folding.draw(Ink::Colour) + &map.walk(Some(&folding))?.draw(&map, Ink::Plain)
                }
                Err(misfold) => flat + &misfold.draw(&map, Ink::Plain),
            })
        });
        match drawing {
            Ok(_) => walked += 1,
            Err(error) => {
                assert_eq!(error.kind(), tenfold::ErrorKind::Input, "{text}\n{error}");
                refused += 1;
            }
        }
    }
    assert!(walked > 400 && refused > 400, "{walked} walked, {refused} refused");
}
