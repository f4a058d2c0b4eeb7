//! The commands on integer programs.

use crate::support::command::Folder;
use insta::assert_snapshot;

const SHOP: &str = "Maximize\n 5 chairs + 2.5 stools\nSubject To\n wood: 4 chairs + 2 stools <= 9\n \
    time: chairs + 2 stools <= 5\nGenerals\n chairs stools\nEnd\n";

fn folder() -> Folder {
    Folder::with(&[
        ("shop.lp", SHOP),
        ("open.lp", "Maximize\n x + y\nSubject To\n x - y <= 2\nGenerals\n x y\nEnd\n"),
        ("none.lp", "Minimize\n x\nSubject To\n 2 x - 4 y = 1\nGenerals\n x y\nEnd\n"),
        ("costs.dlx", "a b\na |-0.5\nb |1.25\na b |0.75\n"),
    ])
}

#[test]
fn optimize() {
    assert_snapshot!(folder().transcript(&[
        "optimize shop.lp",
        "optimize shop.lp --json --prove shop.proof",
        "check shop.lp shop.proof",
        "check none.lp shop.proof",
        "optimize shop.lp --all",
        "optimize shop.lp --all --json",
        "optimize shop.lp --backend microlp",
        "optimize shop.lp --objective most-cells",
        "optimize open.lp --prove open.proof",
        "check open.lp open.proof",
        "optimize open.lp --json",
        "optimize none.lp --prove none.proof",
        "check none.lp none.proof",
        "optimize costs.dlx --all",
    ]));
}

#[test]
fn solve_count_and_export() {
    assert_snapshot!(folder().transcript(&[
        "solve shop.lp",
        "solve shop.lp --all --json",
        "solve none.lp",
        "count shop.lp",
        "count open.lp",
        "export shop.lp shop.mps",
        "optimize shop.mps",
        "export shop.lp shop.opb",
        "export shop.lp shop.svg",
    ]));
}

#[test]
fn a_saved_answer_is_checked_by_its_names() {
    let saved = folder().run("optimize shop.lp --json", "").stdout;
    let mut forged: serde_json::Value = serde_json::from_str(&saved).unwrap();
    forged["variables"]["chairs"] = 3.into();
    let folder =
        Folder::with(&[("shop.lp", SHOP), ("best.json", &saved), ("forged.json", &forged.to_string())]);
    assert_snapshot!(folder.transcript(&["check shop.lp best.json", "check shop.lp forged.json"]));
}
