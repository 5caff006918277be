use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

/// A measured value with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimate {
    /// The value in the sample.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// The mean of some counts, with Student's interval. It takes at least two.
    #[doc(hidden)]
    pub fn mean(counts: &[u64]) -> Option<Estimate> {
        let mean = Estimate::of(&counts.iter().map(|&count| count as f64).collect::<Vec<_>>())?;
        Some(Estimate { low: mean.low.max(0.0), ..mean })
    }

    /// The same for numbers of any sign.
    #[doc(hidden)]
    pub fn of(sample: &[f64]) -> Option<Estimate> {
        let (n, freedom) = (sample.len() as f64, sample.len().checked_sub(1)?);
        // Student's quantile: tabulated, and then by the Cornish-Fisher expansion.
        let tabulated = [12.706, 4.303, 3.182, 2.776].get(freedom.checked_sub(1)?).copied();
        let t = tabulated.unwrap_or(Z + 2.372 / (n - 1.0) + 3.3 / (n - 1.0).powi(2));
        let value = sample.iter().sum::<f64>() / n;
        let squares: f64 = sample.iter().map(|number| (number - value).powi(2)).sum();
        let margin = t * (squares / (n - 1.0) / n).sqrt();
        Some(Estimate { value, low: value - margin, high: value + margin })
    }

    /// A share of some trials, with Wilson's interval.
    #[doc(hidden)]
    pub fn share(hits: usize, trials: usize) -> Estimate {
        let n = trials.max(1) as f64;
        let (value, pull) = (hits as f64 / n, Z * Z / n);
        let middle = (value + pull / 2.0) / (1.0 + pull);
        let margin = Z * ((value * (1.0 - value) + pull / 4.0) / n).sqrt() / (1.0 + pull);
        Estimate {
            value,
            low: (middle - margin).clamp(0.0, value),
            high: (middle + margin).clamp(value, 1.0),
        }
    }
}
