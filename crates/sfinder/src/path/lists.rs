//! The unique or the minimal solutions, as operations or as a page of links.

use itertools::Itertools;
use minolab_input::Error;
use minolab_tetris::{Cell, Placement};

use super::Found;
use crate::html::{self, Section, aside, link};
use crate::job::Job;
use crate::links::{as_written, facing, order_of, part_names, skipped_rows};
use crate::sheet::table;

impl Found<'_> {
    pub(super) fn list(
        &self,
        job: &mut Job,
        name: &str,
        indices: &[usize],
        is_csv: bool,
    ) -> Result<String, Error> {
        job.say(format!("Found path [{name}] = {}", indices.len()));
        if is_csv { self.operations(indices) } else { self.page(indices) }
    }

    fn operations(&self, indices: &[usize]) -> Result<String, Error> {
        let operation = |placement: Placement| {
            let Cell(x, y) = placement.centre();
            format!("{},{},{x},{y}", placement.piece, facing(placement.at.orientation))
        };
        let row = |&index: &usize| {
            self.builds[index].placements().into_iter().map(as_written).map(operation).join(";")
        };
        table("", indices.iter().map(row), self.budget)
    }

    fn page(&self, indices: &[usize]) -> Result<String, Error> {
        let total = self.queues.total();
        // One decimal. Halves round up, as in Java.
        let rate = |index: usize| {
            let tenths = (2000 * self.solutions[index].covered / total).div_ceil(2);
            format!("{}.{} %", tenths / 10, tenths % 10)
        };
        let commented = indices.iter().map(|&index| {
            let build = &self.builds[index];
            (build, format!("{} : {}", rate(index), order_of(build)))
        });
        let header = format!(
            "<div>{} solutions {}</div>{}",
            indices.len(),
            aside(format!("{total} input sequences")),
            html::all_solutions(commented, self.budget)?
        );
        let (split, whole): (Vec<usize>, Vec<usize>) = indices.iter().partition(|&&index| {
            let build = &self.builds[index];
            (0..build.parts.len()).any(|part| skipped_rows(build, part) != 0)
        });
        let row = |index: usize| {
            let link = link(&self.fumens[index], &part_names(&self.builds[index]));
            format!("{link} / {} {}", rate(index), aside(self.solutions[index].covered))
        };
        let sections =
            [("notdeletedline", "ライン消去なし", whole), ("deletedline", "ライン消去あり", split)]
                .into_iter()
                .filter(|(.., indices)| !indices.is_empty())
                .map(|(id, title, indices)| Section::new(id, title, indices.into_iter().map(row)));
        html::page("Path Result", &header, "", sections.collect(), self.budget)
            .map(html::on_one_line)
    }
}
