use std::fmt;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use minolab_draw::estimate::{self, Estimate};
use minolab_search::{Budget, Dice};
use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::options::{Reader, request};
use crate::{Control, Count, Error, Stop};

/// A learned estimate that guides [`solve`](super::solve). Poor weights cost moves, never truth.
/// JSON has its file in Base64.
#[derive(Clone)]
pub struct Weights(pub(super) Arc<Estimate>);

impl Weights {
    /// Reads a file of weights.
    ///
    /// # Errors
    /// If the bytes are no such file, are damaged, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, Error> {
        Ok(Weights(Arc::new(Estimate::from_bytes(bytes)?)))
    }

    /// The bytes of a file of weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(self.to_bytes()))
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Weights, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?);
        Weights::from_bytes(&bytes.map_err(D::Error::custom)?).map_err(D::Error::custom)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}

pub(super) const WEIGHTS: Reader<Weights> =
    Reader::input("File", |arg| arg.parse_bytes(Weights::from_bytes));

/// An estimate to learn from random pictures.
#[request]
#[derive(PartialEq, Eq)]
pub struct TrainRequest {
    /// The one width to learn, from 4 to 10. By default the estimate serves any width.
    pub width: Option<usize>,
    /// The moves to learn from.
    #[option(default = 2_000_000)]
    pub steps: u64,
    /// The seed, which gives the same weights on every machine. By default a fresh one.
    pub seed: Option<u64>,
}

impl TrainRequest {
    /// Training with a fresh seed.
    pub fn new(width: Option<usize>, steps: u64) -> TrainRequest {
        TrainRequest { width, steps, seed: None }
    }
}

/// How a training went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TrainReport {
    /// The seed that was used.
    pub seed: u64,
    /// The moves that were learned from.
    pub steps: Count,
    /// Whether that is all that were asked for.
    pub complete: bool,
    /// The limit that ended the training, if one did.
    pub stopped: Option<Stop>,
}

/// Learns an estimate, on one thread. A limit leaves the weights learned so far.
///
/// # Errors
/// If the width is out of range.
pub fn train(request: &TrainRequest, control: &Control) -> Result<(Weights, TrainReport), Error> {
    if let Some(width) = request.width.filter(|width| !Estimate::WIDTHS.contains(width)) {
        let (least, most) = Estimate::WIDTHS.into_inner();
        return Err(Error::new(format!(
            "only widths {least} to {most} can have their own estimate; for width {width}, train \
             the one for any width"
        )));
    }
    let (budget, seed) = (Budget::new(control), request.seed.unwrap_or_else(Dice::fresh_seed));
    let (estimate, steps) = estimate::train(request.width, request.steps, seed, &budget);
    let complete = steps >= request.steps;
    let stopped = budget.stopped().filter(|_| !complete);
    Ok((Weights(Arc::new(estimate)), TrainReport { seed, steps: steps.into(), complete, stopped }))
}
