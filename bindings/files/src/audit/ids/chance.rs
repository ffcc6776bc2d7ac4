//! Tells a pattern from luck.

/// How often sound IDs may raise one alarm.
const FALSE_ALARMS: f64 = 1e-6;

/// Whether `hits` in `trials` are too many to be luck, if each has on average this `chance`.
///
/// This is the Chernoff-Hoeffding bound, which holds however the chances differ between trials.
pub fn is_beyond(chance: f64, hits: u64, trials: u64) -> bool {
    let rate = hits as f64 / trials as f64;
    let term = |seen: f64, due: f64| if seen > 0.0 { seen * (seen / due).ln() } else { 0.0 };
    let surprise = trials as f64 * (term(rate, chance) + term(1.0 - rate, 1.0 - chance));
    rate > chance && surprise > -FALSE_ALARMS.ln()
}
