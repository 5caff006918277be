//! What is left to cover once some columns are decided.

use itertools::Itertools;
use minolab_search::{Meter, Stop};

use super::lists::{Lists, is_subset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Open,
    Taken,
    Dropped,
}

#[derive(Clone, Debug)]
pub struct Node {
    /// The columns taken, by their numbers in the whole problem.
    pub chosen: Vec<u32>,
    /// That number for each column that is still open.
    pub names: Vec<u32>,
    /// The open columns of each uncovered row.
    pub rows: Lists,
    /// Where the bound starts from: a price for each row, and a share of each column.
    pub prices: Vec<f32>,
    pub shares: Vec<f32>,
}

impl Node {
    pub fn new(rows: Lists, columns: usize) -> Node {
        let (prices, shares) = (vec![0.0; rows.len()], vec![0.0; columns]);
        Node { chosen: Vec::new(), names: (0..columns as u32).collect(), rows, prices, shares }
    }

    pub fn is_covered(&self) -> bool {
        self.rows.len() == 0
    }

    /// What it takes to hold this node, its bound and its two children.
    pub fn bytes(&self) -> usize {
        20 * self.rows.entries() + 96 * self.rows.len() + 256 * self.names.len()
    }

    /// The node with these fates, and with each column taken that is the last of some row. Nothing
    /// if a row has none left.
    pub fn decided(&self, mut fates: Vec<Fate>) -> Option<Node> {
        for row in self.rows.iter() {
            match row.iter().filter(|&&at| fates[at as usize] != Fate::Dropped).at_most_one() {
                Ok(None) => return None,
                Ok(Some(&last)) => fates[last as usize] = Fate::Taken,
                Err(_) => {}
            }
        }
        let is_uncovered = |row: &[u32]| row.iter().all(|&at| fates[at as usize] != Fate::Taken);
        let uncovered = self.rows.iter().zip(&self.prices).filter(|row| is_uncovered(row.0));
        let uncovered = uncovered.collect_vec();
        let mut is_useful = vec![false; fates.len()];
        uncovered.iter().flat_map(|row| row.0).for_each(|&at| is_useful[at as usize] = true);

        let mut node = Node { chosen: self.chosen.clone(), ..Node::new(Lists::new(), 0) };
        let mut numbers = vec![None; fates.len()];
        for (column, fate) in fates.into_iter().enumerate() {
            if fate == Fate::Taken {
                node.chosen.push(self.names[column]);
            } else if fate == Fate::Open && is_useful[column] {
                numbers[column] = Some(node.names.len() as u32);
                node.names.push(self.names[column]);
                node.shares.push(self.shares[column]);
            }
        }
        for (row, &price) in uncovered {
            node.rows.push(row.iter().filter_map(|&column| numbers[column as usize]));
            node.prices.push(price);
        }
        Some(node)
    }

    /// A row that holds all the columns of another is covered whenever that one is. The rest are
    /// put shortest first.
    pub fn without_implied_rows(self, meter: &mut Meter) -> Result<Node, Stop> {
        let (mut rows, mut prices) = (Lists::new(), Vec::new());
        let mut by_first_column: Vec<Vec<(u128, usize)>> = vec![Vec::new(); self.names.len()];
        for (row, &price) in self.rows.iter().zip(&self.prices).sorted_by_key(|row| row.0.len()) {
            meter.add(1 + rows.len() as u64 / 1024)?;
            let sketch = row.iter().fold(0u128, |bits, column| bits | 1 << (column % 128));
            let mut shorter = row.iter().flat_map(|&column| &by_first_column[column as usize]);
            let implies = |&&(other, index): &&(u128, usize)| {
                other & !sketch == 0 && is_subset(rows.get(index), row)
            };
            if let Some(&(_, index)) = shorter.find(implies) {
                prices[index] += price;
            } else {
                by_first_column[row[0] as usize].push((sketch, rows.len()));
                rows.push(row.iter().copied());
                prices.push(price);
            }
        }
        Ok(Node { rows, prices, ..self })
    }
}
