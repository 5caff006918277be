//! The tables of `--key`: a row for each solution, queue or set of pieces. Repeats are listed too.

use std::collections::BTreeSet;

use itertools::Itertools;
use minolab_clear::Bag;
use minolab_clear::path::Solution;
use minolab_input::Error;

use super::Found;
use super::credit::Credit;
use crate::job::{Job, percentage};
use crate::links::EDITOR;
use crate::sheet::{Sheet, table};

impl Found<'_> {
    pub(super) fn by_solution(&self) -> Result<String, Error> {
        const HEADER: &str = "テト譜,使用ミノ,対応ツモ数 (対地形&パターン),対応ツモ数 (対地形),対応ツモ数 (対パターン),\
                              ツモ (対地形&パターン),ツモ (対地形),ツモ (対パターン)";
        let row = |(index, credit): (usize, Credit)| {
            let lists = [credit.given_orders, credit.orders, credit.queues.into_iter().collect()];
            let counts = lists.iter().map(Vec::len).join(",");
            let lists = lists.iter().map(|list| list.join(";")).join(",");
            format!("{EDITOR}{},{},{counts},{lists}", self.fumens[index], self.builds[index].bag())
        };
        let mut memory = self.budget.lease();
        table(HEADER, self.credits(&mut memory)?.into_iter().enumerate().map(row), self.budget)
    }

    pub(super) fn by_pattern(&self, job: &mut Job) -> Result<String, Error> {
        let mut sheet = Sheet::new("ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜", self.budget);
        let (bags, mut success) = (self.solutions.iter().map(Solution::bag).collect_vec(), 0);
        let mut added = Ok(());
        self.pattern.each_queue(|queue| {
            let queue = &queue[..self.queues.length()];
            let place = self.queues.find(queue);
            let covers =
                |solution: &Solution| place.is_some_and(|place| solution.cover.contains(place));
            let covering = self.solutions.iter().positions(covers).collect_vec();
            let used: BTreeSet<Bag> = covering.iter().map(|&index| bags[index]).collect();
            let dealt = Bag::from_iter(queue.iter().copied());
            let unused = used.iter().filter_map(|&bag| dealt.minus(bag)).join(";");
            let fumens = covering.iter().map(|&index| &self.fumens[index]).join(";");
            let (queue, used) = (queue.iter().join(""), used.iter().join(";"));
            success += u64::from(!covering.is_empty());
            added = sheet.add(&format!("{queue},{},{used},{unused},{fumens}", covering.len()));
            added.is_ok()
        });
        added?;
        let (total, rate) = (sheet.rows(), percentage(success, sheet.rows()));
        job.say(format!("\nperfect clear percent\n  -> success = {rate}% ({success}/{total})"));
        Ok(sheet.into_text())
    }

    pub(super) fn by_use(&self, job: &mut Job) -> Result<String, Error> {
        const HEADER: &str = "使用ミノ,対応地形数,対応ツモ数 (対パターン),テト譜,ツモ (対パターン)";
        let by_bag =
            (0..self.solutions.len()).into_group_map_by(|&index| self.solutions[index].bag());
        let picks = |bag: Bag| {
            let pieces = bag.pieces().collect_vec();
            pieces.into_iter().combinations(self.problem.pieces).map(Bag::from_iter)
        };
        let (mut memory, mut sheet) = (self.budget.lease(), Sheet::new(HEADER, self.budget));
        let credits = self.credits(&mut memory)?;
        for bag in self.pattern.combinations().flat_map(picks) {
            let alike = by_bag.get(&bag).map_or(&[][..], Vec::as_slice);
            let queues: BTreeSet<&String> =
                alike.iter().flat_map(|&index| &credits[index].queues).collect();
            let fumens = alike.iter().map(|&index| &self.fumens[index]).join(";");
            let listed = queues.iter().join(";");
            sheet.add(&format!("{bag},{},{},{fumens},{listed}", alike.len(), queues.len()))?;
        }
        job.say(format!("Found piece combinations = {}", sheet.rows()));
        Ok(sheet.into_text())
    }
}
