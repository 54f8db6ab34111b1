//! The list of commands that the engine gives every game.

use super::{Refusal, Session};
use crate::chance::Answer;
use crate::game::Page;
use crate::text::{did_you_mean, excerpt};

/// Takes the arguments, and then the whole line as typed.
type Handler = fn(&mut Session, &str, &str) -> Result<(), Refusal>;

pub struct Command {
    /// The name, then any arguments.
    pub usage: &'static str,
    pub help: &'static str,
    /// Whether it works while a question is open.
    is_anytime: bool,
    handler: Handler,
}

const fn anytime(usage: &'static str, help: &'static str, handler: Handler) -> Command {
    Command { usage, help, is_anytime: true, handler }
}

const fn between(usage: &'static str, help: &'static str, handler: Handler) -> Command {
    Command { usage, help, is_anytime: false, handler }
}

pub const COMMANDS: &[Command] = &[
    anytime("help [COMMAND]", "List the commands, or explain one.", Session::help),
    anytime("rules [TOPIC]", "Read the rules.", |session, topic, _| {
        session.show(Page::Rules(&topic.to_lowercase()))
    }),
    anytime("sheet [NAME]", "Show the character sheet, or what one player sees of it.", Session::sheet),
    anytime("bag", "Look in the bag.", |session, _, _| session.show(Page::Bags)),
    anytime(
        "odds [MOVE or DICE]",
        "The chance of each outcome, or of each answer to a question. Give answers as in: odds act push=yes. End with --fractions to see those too.",
        Session::odds,
    ),
    anytime(
        "hint [GOAL]",
        "Rank what can be done now, for an ending or a metric. Add --least to make it low.",
        Session::hint,
    ),
    anytime("undo", "Take back the last command.", Session::undo),
    anytime("redo", "Put back what was undone.", Session::redo),
    anytime("skip", "Decline an optional question.", |session, _, typed| {
        session.answer(Answer::Skipped, typed)
    }),
    anytime("timeout", "Say that a question's time has run out.", |session, _, typed| {
        session.answer(Answer::TimedOut, typed)
    }),
    anytime("pause", "Stop a question's clock, or start it again.", Session::pause),
    between("roll DICE", "Roll any dice, such as 4d6kh3.", Session::roll),
    anytime("table [NAME [list]]", "Roll on a table, or list its rows with their chances.", Session::table),
    anytime(
        "next [dice|tiles|row|clear ...]",
        "Decide what comes: next dice 5 2, next tiles EAR?K, next row TABLE ROW.",
        Session::next,
    ),
    anytime("gm [COMMAND]", "Overrule the game. `gm` alone lists how.", Session::gm),
    anytime("note TEXT", "Add a line to the story.", Session::note),
    anytime("log [COUNT]", "Show the last commands and what came of them.", Session::log),
    anytime("recap", "Show the story so far, in short.", |session, _, _| session.recap()),
    anytime(
        "export [transcript] [FILE.md]",
        "Write the story as Markdown, or else every command.",
        Session::export,
    ),
    anytime("save [NAME]", "Keep a copy of the game under a name.", Session::save_named),
    anytime("saves", "List the saved games.", |session, _, _| session.list_saves()),
    anytime("load NAME", "Go on from a saved game.", Session::load_named),
    between("again", "Start another game, keeping the campaign.", Session::again),
    between(
        "auto [COUNT or all] [BOT]",
        "Let a bot play. The bot `best` takes a goal, as `hint` does.",
        Session::auto,
    ),
    anytime("mods", "List the mods, and what each changed.", |session, _, _| session.mods()),
    anytime(
        "reload [without MOD]",
        "Pick up edits to mods, and keep the game. `without` gives up a mod whose file has gone.",
        Session::reload,
    ),
    anytime("lua CODE", "Run Lua against the live game, as in `lua state`.", Session::lua),
    anytime("credits", "Show whose work this is.", |session, _, _| session.credits()),
    anytime("quit", "Leave.", |session, _, _| session.say("quit", "")),
];

impl Command {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    pub fn run(&self, session: &mut Session, args: &str, typed: &str) -> Result<(), Refusal> {
        let seat = session.seat.clone();
        session.may_use(&seat, self.name())?;
        let takes = self.usage.split_once(' ').map(|(_, takes)| takes);
        if args.is_empty() && takes.is_some_and(|takes| !takes.starts_with('['))
            || takes.is_none() && !args.is_empty()
        {
            return Err(Refusal::bad_command(format!("Type: {}", self.usage)));
        } else if !self.is_anytime {
            session.require_no_question()?;
        }
        match self.name() {
            "help" | "rules" | "odds" | "hint" => {
                session.as_if_up(&seat, |it| (self.handler)(it, args, typed))
            }
            _ => (self.handler)(session, args, typed),
        }
    }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(Command::name)
}

pub fn find(name: &str) -> Option<&'static Command> {
    let name = match name {
        "exit" => "quit",
        "?" => "help",
        name => name,
    };
    COMMANDS.iter().find(|command| command.name() == name)
}

pub fn unknown(word: &str) -> Refusal {
    let message = format!(
        "\"/{}\" cannot be used while a question is open.{}",
        excerpt(word),
        did_you_mean(word, names())
    );
    Refusal::new("unknown_command", message)
}

/// Someone whose answer is refused may have meant a command.
pub fn hint_at_slash(mut refusal: Refusal, typed: &str) -> Refusal {
    let word = typed.split_whitespace().next().unwrap_or_default().to_lowercase();
    if find(&word).is_some() && refusal.code != "script_error" {
        refusal.message += &format!(" While a question is open, commands need a slash: /{word}");
    }
    refusal
}

#[test]
fn every_command_is_a_reserved_word() {
    let mut names: Vec<_> = names().collect();
    names.sort_unstable();
    assert_eq!(names, crate::game::RESERVED_WORDS);
}
