use minolab_clear::Clear;
use minolab_clear::demands::{Demands, Mode, SpinGoal};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the clears must be while a setup is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CoverMode {
    /// Anything.
    #[default]
    Normal,
    /// One of them has four lines.
    Tetris,
    /// The last piece clears four lines.
    TetrisEnd,
    /// One of them is a T-spin, which may be a mini.
    Tsm,
    /// One of them is a full T-spin.
    Tss,
    /// One of them is a full T-spin of at least two lines.
    Tsd,
    /// One of them is a full T-spin of three lines.
    Tst,
    /// All of them are T-spins or have four lines.
    B2b,
}

impl CoverMode {
    pub(super) fn demands(self) -> Demands {
        let spin = |lines, minis_count| Mode::Spin {
            goal: SpinGoal { lines, minis_count },
            starting_b2b: 0,
        };
        let mode = match self {
            CoverMode::Normal => Mode::Normal,
            CoverMode::Tetris => Mode::Tetris,
            CoverMode::TetrisEnd => Mode::TetrisEnd,
            CoverMode::Tsm => spin(1, true),
            CoverMode::Tss => spin(1, false),
            CoverMode::Tsd => spin(2, false),
            CoverMode::Tst => spin(3, false),
            CoverMode::B2b => Mode::BackToBack,
        };
        Demands { mode, ..Demands::default() }
    }

    /// The plain twin of [`CoverMode::demands`].
    pub(super) fn is_kept_by(self, plays: &[Clear]) -> bool {
        let has_full_spin =
            |lines| plays.iter().any(|play| play.mini == Some(false) && play.lines >= lines);
        match self {
            CoverMode::Normal => true,
            CoverMode::Tetris => plays.iter().any(|play| play.lines == 4),
            CoverMode::TetrisEnd => plays.last().is_some_and(|play| play.lines == 4),
            CoverMode::Tsm => plays.iter().any(|play| play.mini.is_some() && play.lines > 0),
            CoverMode::Tss => has_full_spin(1),
            CoverMode::Tsd => has_full_spin(2),
            CoverMode::Tst => has_full_spin(3),
            CoverMode::B2b => plays.iter().all(|play| play.lines % 4 == 0 || play.mini.is_some()),
        }
    }
}
