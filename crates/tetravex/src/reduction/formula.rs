use std::collections::BTreeSet;

use itertools::Itertools;
use minolab_input::{Error, Line, lines};
use minolab_search::{Budget, Meter, Stop};

/// The variables that are true.
pub type Assignment = BTreeSet<usize>;

/// Far more than the formula of the largest board takes.
const MOST_MIB: usize = 1;

/// Clauses of three variables, each of which needs exactly one of its three slots true.
///
/// Clauses are sorted within, and none is repeated: the gadgets of twins could trade places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    variables: usize,
    clauses: Vec<[usize; 3]>,
}

impl Formula {
    /// Variables count from 1, up to `variables` or else the highest that is used.
    pub fn new(variables: Option<usize>, clauses: &[[usize; 3]]) -> Result<Formula, Error> {
        let highest = clauses.iter().flatten().max();
        let highest = *highest.ok_or_else(|| Error::new("the formula has no clauses"))?;
        let variables = variables.unwrap_or(highest.max(1));
        for (number, clause) in (1..).zip(clauses) {
            if let Some(stray) = clause.iter().find(|v| !(1..=variables).contains(v)) {
                let range = format!("the variables are 1 to {variables}");
                return Err(Error::new(format!(
                    "clause {number} names variable {stray}, but {range}"
                )));
            }
        }
        let sorted = clauses.iter().copied().update(|clause| clause.sort_unstable());
        Ok(Formula { variables, clauses: sorted.unique().collect() })
    }

    /// Reads `1,2,3; 1,2,4`, a clause to a line, or DIMACS with its `p` line, comments and zeros.
    pub fn parse(text: &str) -> Result<Formula, Error> {
        minolab_input::check_size("the formula", text, MOST_MIB)?;
        let mut header = None;
        let mut body = Vec::new();
        for line in lines(text).map(Line::trim).take_while(|line| line.text != "%") {
            match line.text.chars().next() {
                None | Some('c' | 'C' | '#') => {}
                Some('p' | 'P') => header = Some((line, problem_line(line)?)),
                Some(_) => body.extend(line.text.split(';').map(|part| line.part(part).trim())),
            }
        }
        // If zeros end the clauses, as in DIMACS, then line breaks do not.
        let has_zeros = body.iter().copied().flat_map(words).any(|word| word.text == "0");
        let (mut clauses, mut open) = (Vec::new(), Vec::new());
        for part in body {
            for word in words(part) {
                match word.text {
                    "0" => clauses.push(close(&mut open, word)?),
                    _ => open.push((word, variable(word)?)),
                }
            }
            if !has_zeros && !open.is_empty() {
                clauses.push(close(&mut open, part)?);
            }
        }
        if let Some(&(word, _)) = open.first() {
            clauses.push(close(&mut open, word)?);
        }
        if let Some((line, (_, promised))) = header.filter(|header| header.1.1 != clauses.len()) {
            return Err(line.error(format!(
                "this promises {promised} clauses, but there are {}",
                clauses.len()
            )));
        }
        Formula::new(header.map(|(_, (variables, _))| variables), &clauses)
    }

    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn clauses(&self) -> &[[usize; 3]] {
        &self.clauses
    }

    /// Names the first way in which `assignment` fails to satisfy the formula.
    pub fn check(&self, assignment: &Assignment) -> Result<(), String> {
        if let Some(stray) = assignment.iter().find(|v| !(1..=self.variables).contains(v)) {
            return Err(format!("the formula has no variable {stray}"));
        }
        for clause in &self.clauses {
            let slots = clause.iter().filter(|variable| assignment.contains(variable)).count();
            if slots != 1 {
                let clause = clause.iter().join(",");
                return Err(format!("the clause {clause} has {slots} true variables, not 1"));
            }
        }
        Ok(())
    }

    /// A satisfying assignment, if there is one.
    pub fn solve(&self, budget: &Budget) -> Result<Option<Assignment>, Stop> {
        let values = self.extend(vec![None; self.variables + 1], &mut budget.meter())?;
        Ok(values.map(|values| values.iter().positions(|&value| value == Some(true)).collect()))
    }

    /// Makes a variable true in the unsatisfied clause with the fewest choices. Each level uses up
    /// a clause and a variable, and the size limit of a board keeps one of those numbers small.
    fn extend(
        &self,
        values: Vec<Option<bool>>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Option<bool>>>, Stop> {
        meter.add(self.clauses.len() as u64)?;
        let undecided =
            |clause: &[usize; 3]| clause.iter().filter(|&&v| values[v].is_none()).count();
        let unsatisfied =
            self.clauses.iter().filter(|c| c.iter().all(|&v| values[v] != Some(true)));
        let Some(clause) = unsatisfied.min_by_key(|clause| undecided(clause)) else {
            return Ok(Some(values));
        };
        for &chosen in clause.iter().filter(|&&variable| values[variable].is_none()) {
            let around = || self.clauses.iter().filter(|clause| clause.contains(&chosen));
            if around().any(|clause| clause.iter().filter(|&&v| v == chosen).count() > 1) {
                continue;
            }
            let mut values = values.clone();
            around().flatten().for_each(|&variable| values[variable] = Some(variable == chosen));
            if let Some(solution) = self.extend(values, meter)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }
}

/// The numbers of variables and clauses that a `p cnf 4 2` line promises.
fn problem_line(line: Line) -> Result<(usize, usize), Error> {
    let numbers = line.text.split_whitespace().skip(2).map(|word| word.parse().ok());
    let numbers =
        numbers.collect_tuple().and_then(|(variables, clauses)| Option::zip(variables, clauses));
    numbers.ok_or_else(|| line.error("expected `p cnf VARIABLES CLAUSES`"))
}

fn words(part: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let words = part.text.split(|c: char| c == ',' || c.is_whitespace());
    words.filter(|word| !word.is_empty()).map(move |word| part.part(word))
}

fn variable(word: Line) -> Result<usize, Error> {
    word.text.parse().map_err(|_| match word.text.parse::<i64>() {
        Ok(_) => word.error("positive 1-in-3-SAT has no negated variables"),
        Err(_) => word.error(format!("`{}` is not a variable; use 1, 2, 3 and so on", word.text)),
    })
}

fn close(open: &mut Vec<(Line, usize)>, place: Line) -> Result<[usize; 3], Error> {
    let found = open.len();
    let clause = open.drain(..).map(|(_, variable)| variable).collect_array();
    clause.ok_or_else(|| {
        place.error(format!("a clause needs 3 variables, numbered from 1, but this has {found}"))
    })
}
