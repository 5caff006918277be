use crate::options::Params;

/// One way to ask for a job: a command, and a Python function.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// The command, if it is not the job's name.
    pub command: Option<&'static str>,
    /// What it does. The first paragraph is one sentence, in the imperative.
    pub about: &'static str,
    /// The end of the command's help.
    pub example: &'static str,
    /// The function, with the arguments that need no keyword: `pc.percent(board)`.
    pub python: &'static str,
    /// The function's example, which is a test.
    pub doctest: &'static str,
    /// The key of the report that the function returns, in place of the whole.
    pub returns: Option<&'static str>,
    /// Whether it takes the limits of a search.
    pub is_search: bool,
    /// Fixes or hides some of the job's options.
    pub adjust: fn(Params) -> Params,
}

impl Usage {
    pub(crate) const SEARCH: Usage = Usage {
        command: None,
        about: "",
        example: "",
        python: "",
        doctest: "",
        returns: None,
        is_search: true,
        adjust: |params| params,
    };

    /// For a job that is over at once.
    pub(crate) const INSTANT: Usage = Usage { is_search: false, ..Usage::SEARCH };
}
