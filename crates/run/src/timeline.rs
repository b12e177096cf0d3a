//! Situations and findings over time, for the plot.

/// The most points that a timeline keeps.
const MAX_MOMENTS: usize = 256;
/// A point is kept if it lies at least this share of the time so far after the one before.
const SPACING: f64 = 1.0 / 16.0;

/// A point of the plot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// Since the start.
    pub seconds: f64,
    /// Tried so far.
    pub situations: u64,
    /// Found so far.
    pub findings: u64,
}

/// Adds the present. Points thin out as the run grows, so their number is bounded.
///
/// Findings merge as they are examined. The earlier points then drop to the new count, so that the
/// plot never goes down.
pub fn mark(moments: &mut Vec<Moment>, now: Moment) {
    for earlier in moments.iter_mut() {
        earlier.findings = earlier.findings.min(now.findings);
    }
    if let [.., before, last] = moments[..]
        && last.seconds - before.seconds < last.seconds * SPACING
    {
        moments.pop();
    }
    moments.push(now);
    if moments.len() > MAX_MOMENTS {
        moments.remove(1);
    }
}

/// At each time the most that either run had. Their union is known only at the end.
pub fn overlaid(one: &[Moment], other: &[Moment]) -> Vec<Moment> {
    let mut moments = [one, other].concat();
    moments.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let mut most = Moment::default();
    for moment in &mut moments {
        moment.situations = moment.situations.max(most.situations);
        moment.findings = moment.findings.max(most.findings);
        most = *moment;
    }
    moments.dedup_by_key(|moment| (moment.situations, moment.findings));
    moments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plot_of_findings_never_goes_down_and_ends_at_the_true_count() {
        let mut moments = Vec::new();
        for (seconds, findings) in [(0.0, 0), (1.0, 1), (2.0, 3), (3.0, 2)] {
            mark(&mut moments, Moment { seconds, situations: 0, findings });
        }
        assert_eq!(Vec::from_iter(moments.iter().map(|it| it.findings)), [0, 1, 2, 2]);
    }
}
