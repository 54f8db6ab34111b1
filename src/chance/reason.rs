//! Why chance gives no result.

/// How much of a draw or a roll is decided. The coarser the grain, the fewer the branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grain {
    /// Only how many pieces were drawn, or the total of the dice.
    Count,
    /// What each is worth, too.
    Values,
    /// Which pieces they are, or which die showed what.
    Pieces,
}

/// Why the source halted.
#[derive(Debug)]
pub enum Reason {
    /// It needs what the players really rolled or drew.
    Wants { id: &'static str, text: String },
    /// What was entered cannot have happened.
    Impossible(String),
    /// What is next in the queue cannot come up.
    BadQueue(String),
    /// The rules no longer follow the recorded course of a half-finished command.
    Misfit,
    /// A rule read more of a draw than is being explored.
    LookedCloser(Grain),
    /// A rule read more of a roll than is being explored.
    ReadDice(Grain),
    /// There are too many branches to explore.
    TooWide,
    /// The code that is running may only look.
    Closed,
}
