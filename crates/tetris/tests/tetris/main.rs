mod checker;
mod engine;
mod formats;
mod fumen;
mod placements;
mod solver;
mod strategies;
mod verdicts;
