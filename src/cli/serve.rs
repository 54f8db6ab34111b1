//! `sporran serve`.

use std::io::{self, IsTerminal, Write};

use anstyle::{Color, RgbColor, Style};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use serde_json::json;

use super::{content, play};
use crate::chance::long_seed;
use crate::server::{Listen, News, Server};
use crate::session::{Config, Reply, Session};
use crate::text::printable;

const BOLD: Style = Style::new().bold();
/// A camera wants dark on light, whatever the terminal's own colours are.
const WHITE_ON_BLACK: Style = Style::new()
    .fg_color(Some(Color::Rgb(RgbColor(255, 255, 255))))
    .bg_color(Some(Color::Rgb(RgbColor(0, 0, 0))));

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: play::Setup,
    /// Let others on the same network join. Without it, only this machine can
    #[arg(long)]
    lan: bool,
    /// The port to listen on. 0 takes a free one
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Write the links as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let config = args.setup.config(content)?;
    let config = Config { autosave: true, seed: config.seed.or_else(|| Some(long_seed())), ..config };
    let (mut session, opening) = Session::open(config)?;
    if let Some(refusal) = args.setup.first_line().and_then(|line| session.send(&line).error) {
        return Err(refusal.into());
    }
    host(session, opening, Listen { port: args.port, lan: args.lan }, args.json)
}

pub fn host_on_the_lan(session: Session, opening: Reply) -> anyhow::Result<()> {
    host(session, opening, Listen { port: None, lan: true }, false)
}

/// Prints the links, and keeps the table open until the process is ended.
fn host(session: Session, opening: Reply, listen: Listen, is_json: bool) -> anyhow::Result<()> {
    let (about, is_resumed) = (session.about()?, session.is_resumed());
    opening.events.iter().filter(|event| event.kind == "notice").for_each(|notice| remark(&notice.text));
    let server = Server::open(session, opening, listen)?;
    if server.has_moved() {
        remark("The port is not the one that this game had before, so everybody needs the new link.");
    }
    if is_json {
        writeln!(io::stdout(), "{}", json!({ "url": server.url(), "gm_url": server.gm_url() }))?;
    } else {
        let verb = if is_resumed { "goes on" } else { "is ready" };
        announce(&server, &format!("{} {verb}.", printable(&about.name)), listen.lan)?;
    }
    server.run(|news| match news {
        News::Saved(path) => remark(&format!(
            "The game is saved after every command. To go on another time, with the same links:\n  \
             sporran serve {}{} --save \"{}\"",
            about.id,
            if listen.lan { " --lan" } else { "" },
            path.display()
        )),
        News::SeatsNotKept(error) => {
            remark(&format!("The seats could not be kept beside the save: {error}."))
        }
    })
}

/// Play goes on if stderr is closed.
fn remark(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// The code comes last but for its link, so that it is whole on a screen of 24 lines.
fn announce(server: &Server, title: &str, is_on_lan: bool) -> anyhow::Result<()> {
    let mut out = anstream::stdout();
    writeln!(out, "{BOLD}{title}{BOLD:#} Leave this running while you play. Ctrl-C closes the table.\n")?;
    if !is_on_lan {
        writeln!(out, "These links work on this machine only. For friends' phones, add --lan.\n")?;
    }
    for url in server.other_urls() {
        writeln!(out, "On another of this machine's networks: {url}")?;
    }
    let code = QrCode::with_error_correction_level(server.url(), EcLevel::L)?;
    let mut picture = code.render::<Dense1x2>();
    if io::stdout().is_terminal() {
        picture.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark);
    }
    for line in picture.build().lines() {
        writeln!(out, "{WHITE_ON_BLACK}{line}{WHITE_ON_BLACK:#}")?;
    }
    writeln!(out, "Players:     {BOLD}{}{BOLD:#}", server.url())?;
    writeln!(out, "The GM only: {}", server.gm_url())?;
    Ok(out.flush()?)
}
