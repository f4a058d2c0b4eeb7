use super::*;
use crate::model::{Answer, Entry, Puzzle, Rule};
use crate::solve::{Engine, Random};

fn random_cover(random: &mut Random) -> Cover {
    let mut cover = Cover::builder();
    let primaries: Vec<_> = (0..1 + random.below(5))
        .map(|item| {
            let (min, max) = [(1, 1), (1, 1), (0, 1), (0, 3), (1, 9), (2, 2), (2, 3)][random.below(7)];
            cover.item(format!("p{item}"), Rule::Primary { min, max }).unwrap()
        })
        .collect();
    let secondaries: Vec<_> =
        (0..random.below(4)).map(|item| cover.secondary(format!("s{item}")).unwrap()).collect();
    let colours = [cover.colour("a"), cover.colour("b")];
    let (plainness, absence) = (1 + random.below(4), random.below(3));
    for _ in 0..random.below(12) {
        let lead = primaries[random.below(primaries.len())];
        let mut entries = vec![Entry::from(lead)];
        entries.extend(
            primaries
                .iter()
                .filter(|&&item| item != lead && random.below(4) == 0)
                .map(|&item| Entry::from(item)),
        );
        for &item in &secondaries {
            if random.below(1 + absence) == 0 {
                entries.push(if random.below(4) + 1 < plainness {
                    item.into()
                } else {
                    item.coloured(colours[random.below(2)])
                });
            }
        }
        cover.option(entries).unwrap();
    }
    cover.build()
}

#[test]
fn each_method_agrees_with_brute_force_and_never_overstates_its_bound() {
    let none = Methods { tree: false, dive: false, probe: false, repair: false, find: false };
    let mixes = [
        Methods { tree: true, ..none },
        Methods { dive: true, ..none },
        Methods { probe: true, ..none },
        Methods { dive: true, repair: true, ..none },
        Methods { tree: true, find: true, ..none },
        Methods::ALL,
    ];
    let mut feasible = 0;
    for seed in 0..1200 {
        let mut random = Random::new(seed);
        let cover = random_cover(&mut random);
        let (low, span, factor) =
            [(0, 9, 1), (-8, 9, 3), (-4, 9, 1), (1, 1, 1), (0, 1 << 49, 1)][random.below(5)];
        let costs: Vec<i64> = cover.options().map(|_| (low + random.below(span) as i64) * factor).collect();
        let checker = crate::check::Checker::new(&Puzzle::from(cover.clone()));
        let cost_of = |options: Vec<usize>| {
            let cost: i128 = options.iter().map(|&option| i128::from(costs[option])).sum();
            checker.check(&Answer::Options(options)).ok().map(|()| cost)
        };
        let subsets =
            (0..1 << costs.len()).map(|set| (0..costs.len()).filter(|bit| set >> bit & 1 == 1).collect());
        let least = subsets.filter_map(cost_of).min();
        feasible += usize::from(least.is_some());
        for methods in mixes {
            let engine = [Engine::Auto, Engine::Sparse][random.below(2)];
            let settings =
                Settings { work_between_polls: 1 + random.below(300), engine, ..Settings::default() };
            let mut search = Cheapest::new(&cover, &costs, methods, &settings);
            if seed % 2 == 0 {
                search.raise_root_bound(usize::MAX);
            }
            while !search.is_settled() {
                assert!(least.is_none() || search.bound() <= least, "seed {seed}, {methods:?}");
                search.run(1);
            }
            let found = search.best().map(|(options, _)| {
                cost_of(options.iter().map(|&option| option as usize).collect()).unwrap()
            });
            assert_eq!(
                (found, search.best().map(|best| best.1), search.bound()),
                (least, least, least),
                "seed {seed}, {methods:?}"
            );
        }
    }
    assert!((400..1000).contains(&feasible), "{feasible}");
}
