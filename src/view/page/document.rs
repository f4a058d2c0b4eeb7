//! Joins markup, style, scripts and data into one file.

use serde_json::Value;

/// What every page uses, each after those that it imports.
const SHARED_SCRIPTS: [&str; 6] = [
    include_str!("js/dom.js"),
    include_str!("js/space.js"),
    include_str!("js/shaders.js"),
    include_str!("js/renderer.js"),
    include_str!("js/stage.js"),
    include_str!("js/player.js"),
];

/// All of the user's text is in `data`, which comes after a policy that forbids any further script.
pub(crate) fn document(markup: &str, scripts: &[&str], data: &Value) -> String {
    let lines = SHARED_SCRIPTS.iter().chain(scripts).flat_map(|script| script.lines());
    // The files are modules to the type checker, and share one scope here.
    let own_lines = lines.filter(|line| !line.starts_with("import "));
    let script: String = own_lines.flat_map(|line| [line.trim_start_matches("export "), "\n"]).collect();
    let markup = markup.replace("<!--player-->", include_str!("html/player.html"));
    let style = include_str!("page.css");
    format!(
        include_str!("html/document.html"),
        style = style,
        script = script,
        markup = markup,
        data = embed(data)
    )
}

/// Only a `<` can end a script element or open a comment in it, and JSON has that only within strings.
fn embed(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}
