mod credit;
mod keyed;

use itertools::Itertools;
use minolab_clear::build::{self, Build};
use minolab_clear::demands::Demands;
use minolab_clear::path::{Solution, maximal, solutions};
use minolab_clear::{Field, Pattern, Problem, Queues};
use minolab_input::Error;
use minolab_search::{Budget, Lease};
use minolab_tetris::{Block, Board, Cell, Pose};

use crate::flags::Flag;
use crate::inputs::{CLEAR, FUMENS, PAGE, PATTERNS, RULES, Spins};
use crate::job::{Job, finished, percentage, unfinished};
use crate::links::{facing, fumen_of, html, order_of};
use crate::sheet::{check_rows, gather, table};

const OWN: &[Flag] = &[
    ("f", "format", "html"),
    ("k", "key", "none"),
    ("s", "split", "no"),
    ("L", "max-layer", "2"),
    ("so", "specified-only", "yes"),
    ("r", "reserved", "no"),
    ("cb", "cached-bit", "0"),
    ("o", "output-base", "output/path.txt"),
];
pub const FLAGS: &[&[Flag]] = &[FUMENS, PAGE, PATTERNS, RULES, CLEAR, OWN];

/// A solution with its build and its fumen, less its queues.
const SOLUTION_BYTES: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    None,
    Solution,
    Pattern,
    Use,
}

/// The solutions, widest cover first, with all that the outputs need.
struct Found<'a> {
    problem: Problem,
    pattern: Pattern,
    queues: Queues,
    demands: Demands,
    solutions: Vec<Solution>,
    builds: Vec<Build>,
    fumens: Vec<String>,
    budget: &'a Budget,
    _memory: Lease<'a>,
}

pub fn run(job: &mut Job) -> Result<(), Error> {
    let field = job.field()?;
    let budget = job.start()?;
    let is_csv = job.flags.choice("format", &[("html link", false), ("csv", true)])?;
    let keys = [
        ("none n", Key::None),
        ("solution s", Key::Solution),
        ("pattern p", Key::Pattern),
        ("use u", Key::Use),
    ];
    let key = job.flags.choice("key", &keys)?;
    let with_minimal = job.flags.choice("max-layer", &[("1", false), ("2", true)])?;
    job.has_no_effect(&["cached-bit"], "minolab has no such cache");
    let is_specified_only = job.flags.yes("specified-only")?;
    let found = search(job, &field, is_csv && key == Key::Pattern, &budget)?;

    job.section("Output file");
    if is_csv && key != Key::None {
        job.has_no_effect(
            &["max-layer", "specified-only"],
            "a table with a key lists every solution",
        );
        job.say(format!("Found path = {}", found.solutions.len()));
    } else if !is_csv {
        job.has_no_effect(&["key"], "it needs `--format csv`");
    }
    let table = match key {
        Key::Solution if is_csv => Some(found.by_solution()?),
        Key::Pattern if is_csv => Some(found.by_pattern(job)?),
        Key::Use if is_csv => Some(found.by_use(job)?),
        _ => None,
    };
    if let Some(table) = table {
        job.write_result("path", ".csv", table);
    } else {
        found.write_list(job, "unique", &(0..found.solutions.len()).collect_vec(), is_csv)?;
        if with_minimal {
            let minimal = match is_specified_only {
                true => maximal(found.solutions.iter().map(|solution| &solution.cover), &budget),
                false => found.maximal_by_credit()?,
            };
            budget.check().map_err(unfinished)?;
            found.write_list(job, "minimal", &minimal, is_csv)?;
        }
    }
    job.finalize();
    Ok(())
}

fn search<'a>(
    job: &mut Job,
    field: &Field,
    lists_queues: bool,
    budget: &'a Budget,
) -> Result<Found<'a>, Error> {
    let (is_reserved, is_split) = (job.flags.yes("reserved")?, job.flags.yes("split")?);
    let reserved = if is_reserved {
        field.board.recoloured(|block| if block == Block::Grey { Block::Empty } else { block })
    } else {
        Board::new(10)
    };
    let board = field.board.recoloured(|block| {
        if is_reserved && block != Block::Grey { Block::Empty } else { Block::Grey }
    });
    let (problem, pattern, every_t) =
        job.problem(&Field { board, ..field.clone() }, Spins::Allowed, budget)?;
    problem.check_listable()?;
    let queues = problem.queues(&pattern)?;
    if lists_queues {
        check_rows(queues.total())?;
    }
    let (mut found, mut memory) = (finished(solutions(&problem, &queues, budget))?, budget.lease());
    let bytes = SOLUTION_BYTES + queues.total().div_ceil(8) as usize;
    memory.resize(found.len().saturating_mul(bytes)).map_err(unfinished)?;
    if is_reserved {
        let keeps = |painted: Board| {
            reserved.filled().all(|(cell, block)| {
                cell.1 as usize >= painted.stack() || painted.get(cell) == Some(block)
            })
        };
        found.retain(|solution| {
            budget.check().is_ok() && keeps(problem.build(&solution.parts).painted())
        });
    }
    let demands = Demands { every_t, ..Demands::default() };
    if every_t.is_some() {
        for solution in &mut found {
            solution.cover = build::cover(
                &problem.build(&solution.parts),
                &queues,
                problem.hold,
                &problem.reach,
                demands,
                budget,
            )
            .map_err(unfinished)?;
            solution.covered = solution.cover.count();
        }
        found.retain(|solution| solution.covered > 0);
        found.sort_by_key(|solution| std::cmp::Reverse(solution.covered));
    }
    let builds = gather(found.iter().map(|solution| problem.build(&solution.parts)), budget)?;
    let fumens = gather(builds.iter().map(|build| fumen_of(build, is_split)), budget)?;
    budget.check().map_err(unfinished)?;
    Ok(Found {
        demands,
        problem,
        pattern,
        queues,
        solutions: found,
        builds,
        fumens,
        budget,
        _memory: memory,
    })
}

impl Found<'_> {
    fn write_list(
        &self,
        job: &mut Job,
        name: &str,
        indices: &[usize],
        is_csv: bool,
    ) -> Result<(), Error> {
        job.say(format!("Found path [{name}] = {}", indices.len()));
        let builds = indices.iter().map(|&index| &self.builds[index]).collect_vec();
        if is_csv {
            let operation = |Pose { piece, orientation, centre: Cell(x, y) }| {
                format!("{piece},{},{x},{y}", facing(orientation))
            };
            let rows =
                builds.iter().map(|build| build.poses().into_iter().map(operation).join(";"));
            job.write_result("path", &format!("_{name}.csv"), table("", rows, self.budget)?);
            return Ok(());
        }
        let total = self.queues.total();
        let link = |&index: &usize| {
            let (order, covered) = (order_of(&self.builds[index]), self.solutions[index].covered);
            (
                format!("{order} / {} % [{covered}]", percentage(covered, total)),
                self.fumens[index].clone(),
            )
        };
        let title = format!("{} solutions [{total} input sequences]", indices.len());
        let page = html(&title, &builds, indices.iter().map(link), self.budget)?;
        job.write_result("path", &format!("_{name}.html"), page);
        Ok(())
    }
}
