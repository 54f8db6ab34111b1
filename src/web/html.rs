//! Folds the page, the runtime and a game into one HTML file.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};
use serde_json::{Map, json};

use super::page_files::PAGE;
use crate::session::About;

const MODULES: [(&str, &str); 4] = [
    ("engine.js", include_str!("published/engine.js")),
    ("keeper.js", include_str!("published/keeper.js")),
    ("main.js", include_str!("published/main.js")),
    ("transport.js", include_str!("published/transport.js")),
];
const WORKER: &str = include_str!("published/worker.js");
/// Every published game has this near its start.
pub const MARK: &str = "<meta name=\"generator\" content=\"sporran publish";
/// The file can reach nothing outside itself.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data: blob:; \
                      style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

pub struct Parts<'a> {
    pub about: &'a About,
    /// What the browser keeps the game under.
    pub identity: &'a str,
    pub licences: &'a str,
    /// Gzipped, as the bundle is.
    pub runtime: &'a [u8],
    pub bundle: &'a [u8],
}

fn page_file(name: &str) -> &'static str {
    PAGE.iter().find(|(known, _)| *known == name).expect("the page links only to its own files").1
}

pub fn write(parts: &Parts) -> String {
    let (name, mut html) = (text(&parts.about.name), String::new());
    for line in page_file("index.html").lines().map(str::trim) {
        let sheet =
            line.strip_prefix("<link rel=\"stylesheet\" href=\"").and_then(|rest| rest.split_once('"'));
        html += &match sheet {
            Some((file, _)) => format!("<style>\n{}</style>", page_file(file)),
            None if line.starts_with("<title>") => head(parts.about),
            None if line.starts_with("<h1 id=\"title\">") => format!("<h1 id=\"title\">{name}</h1>"),
            None if line.starts_with("<script") => continue,
            None if line == "</body>" => tail(parts) + line,
            None => line.into(),
        };
        html.push('\n');
    }
    html
}

fn head(about: &About) -> String {
    let mut lines = vec![
        format!("<title>{}</title>", text(&about.name)),
        format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">"),
        format!("{MARK} {}\">", env!("CARGO_PKG_VERSION")),
    ];
    for (name, content) in [("description", &about.help), ("author", &about.credit)] {
        lines.extend(
            content
                .iter()
                .map(|content| format!("<meta name=\"{name}\" content=\"{}\">", attribute(content))),
        );
    }
    lines.join("\n")
}

fn tail(parts: &Parts) -> String {
    let data = |id: &str, bytes: &[u8]| {
        format!("<script id=\"{id}\" type=\"text/plain\">{}</script>", BASE64_STANDARD.encode(bytes))
    };
    let (identity, licences) = (attribute(parts.identity), text(parts.licences));
    let lines = [
        format!("<pre id=\"licences\" hidden>{licences}</pre>"),
        format!(
            "<div id=\"game\" data-id=\"{}\" data-identity=\"{identity}\" hidden></div>",
            attribute(&parts.about.id)
        ),
        data("worker", WORKER.as_bytes()),
        data("runtime", parts.runtime),
        data("bundle", parts.bundle),
        format!("<script type=\"importmap\">{}</script>", import_map()),
        "<script type=\"module\">import \"published/main.js\";</script>\n".into(),
    ];
    lines.join("\n")
}

/// Each module as a `data:` address. Nothing is relative to such an address, so imports go by the map's names.
fn import_map() -> serde_json::Value {
    let mut imports = Map::new();
    for (folder, files) in [("page", PAGE), ("published", &MODULES)] {
        for (name, source) in files.iter().filter(|(name, _)| name.ends_with(".js")) {
            let source =
                source.replace("from \"./", &format!("from \"{folder}/")).replace("from \"../", "from \"");
            let address =
                format!("data:text/javascript;charset=utf-8;base64,{}", BASE64_STANDARD.encode(source));
            imports.insert(format!("{folder}/{name}"), address.into());
        }
    }
    json!({ "imports": imports })
}
