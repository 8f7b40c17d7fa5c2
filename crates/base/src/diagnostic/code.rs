//! The stable names of everything that can be wrong with a file.

use std::fmt;

/// What a strategy file amounts to. The order is from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Every case is solved within the limit.
    Proved,
    /// Some case fails.
    Refuted,
    /// The file cannot be compiled.
    Invalid,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Proved => "proved",
            Self::Refuted => "refuted",
            Self::Invalid => "invalid",
        })
    }
}

macro_rules! codes {
    ($($verdict:ident { $($code:ident $name:literal $meaning:literal)* })*) => {
        /// The kind of a [`Diagnostic`](super::Diagnostic). It displays as its name in JSON.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $meaning] $code,)*)*
        }

        impl Code {
            #[cfg(test)]
            const ALL: &[(Self, &str)] = &[$($((Self::$code, $meaning),)*)*];

            #[doc(hidden)]
            pub fn name(self) -> &'static str {
                match self { $($(Self::$code => $name,)*)* }
            }

            /// The best verdict that a file with this finding can have.
            #[doc(hidden)]
            pub fn verdict(self) -> Verdict {
                match self { $($(Self::$code)|* => Verdict::$verdict,)* }
            }
        }
    };
}

codes! {
    Refuted {
        WrongAnswer "wrong-answer" "An answer is false for a case that reaches it, or says too little."
        MissingBranch "missing-branch" "A case gives an outcome that has no branch, or a last guess misses."
        OverLimit "over-limit" "A case is solved in more steps than the limit."
        NotImpossible "not-impossible" "A case reaches a node marked `impossible`."
        Undetermined "undetermined" "Cases with different answers are still together where the strategy ends."
        Unfinished "unfinished" "A case reaches a `todo`."
        IllegalMove "illegal-move" "The rules forbid a question at that point."
        Contradiction "contradiction" "No case satisfies the clues."
    }
    Invalid {
        Io "io" "A file cannot be read."
        Syntax "syntax" "The text is not well formed."
        UnknownKey "unknown-key" "A key has no meaning where it stands."
        DuplicateKey "duplicate-key" "A key is repeated, or two keys cover one outcome."
        BadPuzzle "bad-puzzle" "A setting is missing or wrong, or the puzzle has no case."
        BadNode "bad-node" "A node has no valid form."
        BadQuestion "bad-question" "A question cannot be asked in this puzzle."
        BadOutcome "bad-outcome" "A key under a question is not one of its outcomes."
        BadAnswer "bad-answer" "An answer names something unknown."
        BadClue "bad-clue" "A clue has no reading, or two; or it counts or orders values otherwise than they say."
        BadExpression "bad-expression" "An expression of a `custom` puzzle has a mistake, or fails for some case."
        DoubtfulTable "doubtful-table" "A table can be read in two ways, and no setting says which."
        UnknownNode "unknown-node" "A `goto` names no entry of `nodes`."
        Cycle "cycle" "A `goto` leads back to itself."
        TooLarge "too-large" "The file exceeds one of the limits."
        Version "version" "The file is in a format version that this release does not read."
        Stopped "stopped" "Time ran out before there was anything to report. The exit status is 3."
    }
    Proved {
        Unreachable "unreachable" "No case takes a branch."
        UselessQuestion "useless-question" "All the cases that reach a question give one outcome, or a test adds nothing."
        UnusedNode "unused-node" "No `goto` leads to an entry of `nodes`."
        DuplicateName "duplicate-name" "Two rows or prompts have one name."
        Indistinguishable "indistinguishable" "No question separates rows whose answers differ."
        Encoding "encoding" "A file is not UTF-8, and was read as Windows-1252."
        Pruned "pruned" "`solve --prune` deleted a part that names something which the puzzle does not have."
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

#[test]
fn the_manual_lists_every_code_with_its_meaning() {
    let page = include_str!("../../../../docs/findings.md");
    for (code, meaning) in Code::ALL {
        assert!(page.contains(&format!("| `{code}` | {meaning} |")), "{code}");
    }
}
