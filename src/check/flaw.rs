//! A refusal, in words.

use std::fmt;

/// Why the checker refused an answer: its first flaw, in the puzzle's own terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw(String);

impl Flaw {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        // Messages quote names from files, which must not steer the terminal.
        Self(message.into().replace(char::is_control, "\u{fffd}"))
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Flaw {}

/// Returns a [`Flaw`] with a formatted message, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(Flaw::new(format!($($message)+)));
        }
    };
}
pub(super) use require;

/// Accepts `found` uses of an item or a piece, if they lie in `min..=max`.
pub(super) fn check_uses(kind: &str, name: &str, found: usize, (min, max): (u32, u32)) -> Result<(), Flaw> {
    let (limit, qualifier) = match found {
        _ if found < min as usize => (min, "must be used at least"),
        _ if found > max as usize => (max, "may be used at most"),
        _ => return Ok(()),
    };
    let qualifier = if min == max { "must be used" } else { qualifier };
    let found = if found == 0 { "never used".to_owned() } else { format!("used {}", times(found)) };
    Err(Flaw::new(format!("{kind} `{name}` is {found}, but {qualifier} {}", times(limit as usize))))
}

fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}
