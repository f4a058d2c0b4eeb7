//! Stacks and snake cubes, as a user runs them.

use crate::support::command::Folder;

#[test]
fn stacks_are_counted_and_drawn() {
    let words =
        "kind = 'stack'\ncubes = ['red/blue green/white red/red', 'yellow/blue blue/red white/white']";
    insta::assert_snapshot!(Folder::with(&[("words.toml", words)]).transcript(&[
        "count instant-insanity",
        "count instant-insanity --json",
        "solve instant-insanity",
        "solve instant-insanity --json",
        "solve words.toml",
        "optimize instant-insanity",
        "export instant-insanity out.toml",
    ]));
}

#[test]
fn snakes_are_counted_drawn_and_generated() {
    insta::assert_snapshot!(Folder::with(&[]).transcript(&[
        "count snake",
        "count snake-pocket --json",
        "count snake-pocket --up-to rotation",
        "count snake-pocket snake-crossing",
        "solve snake",
        "solve snake-crossing",
        "solve snake-pocket --json",
        "optimize snake",
        "export snake out.dlx",
        "generate snake --size 2 --seed 1",
        "generate snake --size 4",
        "generate snake --length 55",
    ]));
}

#[test]
fn answers_pass_the_check_and_exports_keep_the_count() {
    let folder = Folder::with(&[]);
    for (model, classes, matching) in
        [("instant-insanity", "1 solution", 8), ("snake-pocket", "2 solutions", 72)]
    {
        let answers = folder.run(&format!("solve {model} --all --json"), "").stdout;
        let verdict = folder.run(&format!("check {model} -"), &answers).stdout;
        assert!(verdict.starts_with(&format!("valid: {classes}\n")), "{verdict}");
        let spoilt = answers.replacen(r#""front":""#, r#""front":"X"#, 1);
        assert_eq!(folder.run(&format!("check {model} -"), &spoilt).code, Some(1));
        folder.run(&format!("export {model} out.dlx"), "");
        assert_eq!(folder.run("count out.dlx --up-to none", "").stdout, format!("{matching}\n"));
    }
}

fn complaints(models: impl IntoIterator<Item = String>) -> String {
    let one = |model: String| {
        let run = Folder::with(&[]).run("count - --up-to none", &model);
        format!("{model}\n=> exit {}\n{}{}\n", run.code.unwrap(), run.stdout, run.stderr)
    };
    models.into_iter().map(one).collect()
}

#[test]
fn bad_stacks_are_explained() {
    let cubes = [
        "[]",
        "'YB BR GG'",
        "[7]",
        "['YB BR']",
        "['YB BRG GG']",
        "['a/b/c d/e f/g']",
        "['red/blue red/red red/']",
        "['RR RR RR', 'RR RR RR']",
        "['red/Red red/red red/red']",
    ];
    let models = cubes.map(|cubes| format!("kind = 'stack'\ncubes = {cubes}"));
    insta::assert_snapshot!(complaints(models.into_iter().chain(["cubes = ['YB BR GG']".into()])));
}

#[test]
fn bad_snakes_are_explained() {
    let corners = ["- - -", "S* - -", "S* S*", "SX - -", "SS - -", "SW,S* - -", "N* - -"]
        .map(|first| format!("corners = ['{first}'{}]", ", '- - -'".repeat(7)));
    let nets = [
        "",
        "..\n..\n........\n...?....\n..\n..",
        "..\n..\n........\n... ....\n..\n..",
        "..\n..\n........\n........",
        "....\n....\n....\n....\n....\n....",
        "..  ..\n..  ..\n      ........\n      ........",
        "..\n..\n.╶......\n........\n..\n..",
    ];
    let others = [
        "",
        "corners = ['- - -']",
        "centres = ['-']",
        "net = '.'\ncorners = []",
        "net = 'a'\nlegend.ab = '-'",
    ];
    let all = corners
        .into_iter()
        .chain(nets.map(|net| format!("net = '''\n{net}\n'''")))
        .chain(others.map(Into::into));
    insta::assert_snapshot!(complaints(all.map(|cubies| format!("kind = 'snake'\n{cubies}"))));
}
