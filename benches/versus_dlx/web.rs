//! The page in Chromium beside the native peer.

use super::{Case, matrices, peer_on};
use itertools::Itertools;
use std::process::Command;

pub fn print_table(cases: &[Case]) {
    println!("| Matrix | `dlx`, s | The page, s | Ratio | Ready, s |\n|---|--:|--:|--:|--:|");
    let row = |case: &Case| {
        let (peer, mut driver) = (peer_on(case), Command::new("node"));
        let output =
            driver.arg("benches/versus_dlx/web.js").arg(&case.matrix).output().expect("Node.js starts");
        let printed = String::from_utf8_lossy(&output.stdout);
        let Some((count, seconds, ready)) = printed.split_whitespace().collect_tuple() else {
            panic!("the page gave no count: {}", String::from_utf8_lossy(&output.stderr));
        };
        assert!(peer.count.as_ref().is_none_or(|other| other == count), "the counts of {} differ", case.name);
        let ratio = peer.seconds / seconds.parse::<f64>().expect("a time");
        let sign = if peer.count.is_some() { "" } else { "> " };
        println!("| {} | {sign}{:.2} | {seconds} | {sign}{ratio:.1} | {ready} |", case.name, peer.seconds);
        ratio.ln()
    };
    let is_wanted = |case: &&Case| case.set == matrices::PACKING_SET || case.set == super::GIVEN;
    let logarithms = cases.iter().filter(is_wanted).map(row).collect_vec();
    println!(
        "| **Geometric mean** | | | **{:.1}** | |",
        (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
    );
}
