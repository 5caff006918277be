use std::collections::HashMap;

use rayon::prelude::*;

use super::*;
use crate::{Control, Dice};

const LIMIT: u64 = 100_000;

fn within(bytes: u64) -> Budget {
    Budget::new(&Control::new().memory_limit(bytes))
}

/// What the table really holds on the heap, short of the allocator's own bytes.
fn held<V>(table: &Table<Vec<u8>, V>) -> usize {
    let keys = table.entries.iter().map(|entry| entry.0.capacity());
    table.entries.allocation_size() + keys.sum::<usize>()
}

fn random_key(dice: &mut Dice) -> Vec<u8> {
    vec![dice.below(100) as u8; dice.below(60)]
}

#[test]
fn with_memory_to_spare_it_is_a_hash_map_that_claims_what_it_holds() {
    let (budget, mut dice) = (Budget::unlimited(), Dice::new(1));
    let (mut table, mut plain) = (Table::of_lists(&budget), HashMap::new());
    for value in 0..5000 {
        let key = random_key(&mut dice);
        assert_eq!(table.get(&key), plain.get(&key).copied());
        if value % 3 == 0 {
            assert_eq!(
                table.get_or_set(key.clone(), value),
                Ok(*plain.entry(key).or_insert(value))
            );
        } else {
            plain.insert(key.clone(), value);
            if value % 3 == 1 { table.set(key, value).unwrap() } else { table.cache(key, value) }
        }
        assert_eq!(table.len(), plain.len());
        assert!((held(&table)..2 * held(&table)).contains(&table.bytes()));
    }
}

#[test]
fn a_full_table_ends_the_job_keeps_its_entries_and_gives_its_memory_back() {
    let budget = within(LIMIT);
    let mut table = Table::new(&budget);
    let stored = (0..u64::MAX).take_while(|key| table.insert(key) == Ok(true)).count() as u64;
    assert_eq!(budget.stopped(), Some(Stop::MemoryLimit));
    // It stops only when the old buckets and twice as many new ones do not fit together.
    assert!((LIMIT / 3..LIMIT * 2 / 3).contains(&(table.entries.allocation_size() as u64)));
    assert!((0..stored).all(|key| table.insert(&key) == Ok(false)) && !table.contains(&stored));
    assert_eq!(budget.memory_left(), LIMIT - table.bytes() as u64);
    drop(table);
    assert_eq!(budget.memory_left(), LIMIT);
}

#[test]
fn long_keys_fill_a_table_before_its_buckets_do() {
    let budget = within(LIMIT);
    let mut table = Table::of_lists(&budget);
    let stored = (0..=u8::MAX).take_while(|&byte| table.insert(&vec![byte; 9000]).is_ok()).count();
    assert_eq!((stored, budget.stopped()), (11, Some(Stop::MemoryLimit)));
}

#[test]
fn a_cache_forgets_within_any_limit_and_never_gives_a_stale_value() {
    for limit in [0, 100, 1000, LIMIT] {
        let (budget, mut dice) = (within(limit), Dice::new(limit));
        let (mut table, mut plain) = (Table::of_lists(&budget), HashMap::new());
        for value in 0..5000 {
            let key = random_key(&mut dice);
            assert!(table.get(&key).is_none_or(|known| plain[&key] == known));
            plain.insert(key.clone(), value);
            table.cache(key.clone(), value);
            assert_eq!(table.get(&key), (limit >= 1000).then_some(value));
            assert!(held(&table) <= table.bytes() && table.bytes() as u64 <= limit);
        }
        assert!(table.len() < plain.len() && budget.stopped().is_none());
    }
}

#[test]
fn of_several_threads_exactly_one_finds_each_key_new() {
    let budget = Budget::new(&Control::new().threads(4));
    let mut table: ShardedTable<u32> = ShardedTable::new(|| Table::new(&budget));
    let keys = (0..40_000).into_par_iter().map(|n| n % 10_000);
    let new = budget.install(|| keys.filter(|key| table.lock(key).insert(key).unwrap()).count());
    assert_eq!((new, table.count()), (10_000, 10_000));
    assert!((0..10_000).all(|key| table.shard(&key).contains(&key)));
    assert!(table.each_shard().all(|shard| !shard.is_empty()));
}

#[test]
fn a_capped_table_leaves_the_rest_of_the_memory() {
    let budget = Budget::unlimited();
    let mut table: ShardedTable<u32, u32> =
        ShardedTable::new(|| Table::new(&budget)).at_most(LIMIT as usize);
    (0..100_000).for_each(|key| table.shard(&key).cache(key, key));
    let buckets: usize = table.each_shard().map(|shard| shard.entries.allocation_size()).sum();
    assert!((LIMIT / 2..=LIMIT).contains(&(buckets as u64)));
}
