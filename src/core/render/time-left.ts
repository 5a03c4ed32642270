const SETTLING_SECONDS = 1.5

/**
 * Returns a function that turns each report of progress into the seconds left, or null while it is too early to tell.
 * It goes by the latter half of the time, because a render's first rounds are mostly overhead.
 */
export function createEstimator(): (fraction: number, seconds: number) => number | null {
  const reports: { fraction: number; seconds: number }[] = []
  return (fraction, seconds) => {
    reports.push({ fraction, seconds })
    const earlier = reports.findLast((report) => report.seconds <= (reports[0].seconds + seconds) / 2)!
    if (seconds - reports[0].seconds < SETTLING_SECONDS || fraction <= earlier.fraction) return null
    return ((1 - fraction) * (seconds - earlier.seconds)) / (fraction - earlier.fraction)
  }
}
