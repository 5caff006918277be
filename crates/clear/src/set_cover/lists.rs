/// Lists of indices, end to end: a 0-1 matrix in compressed sparse row form.
#[derive(Clone, Debug)]
pub struct Lists {
    /// Where each list begins, and where the last one ends.
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl Lists {
    pub fn new() -> Lists {
        Lists { starts: vec![0], items: Vec::new() }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<usize>() * self.starts.capacity() + size_of::<u32>() * self.items.capacity()
    }

    /// The length of all lists together.
    pub fn entries(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u32] {
        &self.items[self.starts[index]..self.starts[index + 1]]
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.array_windows().map(|&[start, end]| &self.items[start..end])
    }

    /// For each item in `0..items`, the lists that hold it, in order.
    pub fn transposed(&self, items: usize) -> Lists {
        let mut starts = vec![0; items + 1];
        self.items.iter().for_each(|&item| starts[item as usize + 1] += 1);
        (0..items).for_each(|item| starts[item + 1] += starts[item]);
        let (mut next, mut holders) = (starts.clone(), vec![0; self.items.len()]);
        for (index, list) in (0..).zip(self.iter()) {
            for &item in list {
                holders[next[item as usize]] = index;
                next[item as usize] += 1;
            }
        }
        Lists { starts, items: holders }
    }
}

/// Both lists are in order.
pub fn is_subset(small: &[u32], large: &[u32]) -> bool {
    let mut large = large.iter();
    small.iter().all(|item| large.find(|&other| other >= item) == Some(item))
}
