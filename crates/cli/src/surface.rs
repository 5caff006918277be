//! Holds the flags and the keys of the reports to their snapshots. A line that goes or changes is a break.

use std::collections::BTreeSet;

use expect_test::expect_file;
use itertools::{Itertools, chain};
use serde_json::Value;

fn text(lines: BTreeSet<String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

fn describe(arg: &clap::Arg) -> String {
    let longs = chain(arg.get_long(), arg.get_all_aliases().unwrap_or_default());
    let names =
        chain(longs.map(|long| format!("--{long}")), arg.get_short().map(|c| format!("-{c}")));
    let position = arg.get_index().map(|index| format!("argument {index}"));
    let takes = arg.get_num_args().filter(|count| count.takes_values());
    let choices = arg.get_possible_values();
    let choices = choices.iter().map(|choice| choice.get_name()).join("|");
    let defaults = arg.get_default_values().iter().map(|value| value.display()).join(",");
    let facts = [
        takes.map(|count| format!("takes {count} {choices}").trim_end().to_owned()),
        (takes.is_some() && !defaults.is_empty()).then(|| format!("default {defaults}")),
        arg.get_env().map(|name| format!("or ${}", name.display())),
        arg.is_required_set().then(|| "required".to_owned()),
    ];
    chain!(names, position, facts.into_iter().flatten()).join(", ")
}

#[test]
fn the_flags_are_those_of_the_snapshot() {
    let mut root = crate::commands::root().disable_help_subcommand(true).disable_help_flag(true);
    root.build();
    let (mut todo, mut lines) = (vec![&root], BTreeSet::new());
    while let Some(command) = todo.pop() {
        let name = command.get_bin_name().unwrap_or("minolab");
        lines.insert(name.to_owned());
        lines.extend(command.get_arguments().map(|arg| format!("{name}: {}", describe(arg))));
        todo.extend(command.get_subcommands());
    }
    expect_file!["../../../surface/flags.txt"].assert_eq(&text(lines));
}

/// Prose may change. A key that is itself called `description` holds a schema, and stays.
fn without_prose(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_prose).collect(),
        Value::Object(keys) => {
            let kept =
                keys.iter().filter(|(key, value)| *key != "description" || !value.is_string());
            kept.map(|(key, value)| (key.clone(), without_prose(value))).collect()
        }
        _ => value.clone(),
    }
}

/// A line for each key and each alternative, and one for the rest.
fn lines_of(name: &str, schema: &Value) -> Vec<String> {
    let Value::Object(mut rest) = without_prose(schema) else {
        return vec![format!("{name}: any")];
    };
    let mut take = |key| rest.remove(key).unwrap_or_default();
    let [keys, required, one_of, any_of, ..] =
        ["properties", "required", "oneOf", "anyOf", "$defs", "$schema", "title"].map(&mut take);
    let key = |(key, schema): (&String, &Value)| {
        let is_required = required.as_array().is_some_and(|keys| keys.contains(&key[..].into()));
        format!("{name}.{key}{}: {schema}", if is_required { "" } else { "?" })
    };
    let alternatives = chain(one_of.as_array(), any_of.as_array()).flatten();
    chain!(
        keys.as_object().into_iter().flatten().map(key),
        alternatives.map(|schema| format!("{name} | {schema}")),
        (!rest.is_empty()).then(|| format!("{name}: {}", Value::Object(rest)))
    )
    .collect()
}

#[test]
fn the_json_schemas_are_those_of_the_snapshot() {
    let mut lines = BTreeSet::new();
    for (job, sides) in minolab::job::schemas().as_object().unwrap() {
        // Types of different games may share a name.
        let group = job.split(' ').next().unwrap();
        lines.extend(lines_of(&format!("{job} report"), &sides["report"]));
        for (name, part) in sides["report"]["$defs"].as_object().into_iter().flatten() {
            lines.extend(lines_of(&format!("{group} report {name}"), part));
        }
    }
    expect_file!["../../../surface/json.txt"].assert_eq(&text(lines));
}
