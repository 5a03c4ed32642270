/** A length of time as people say it, with no more precision than they care for. */
export function describeDuration(seconds: number): string {
  if (seconds < 9.95) return `${Number(Math.max(0.1, seconds).toFixed(1))} s`
  const whole = Math.round(seconds)
  if (whole < 60) return `${whole} s`
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`
  const minutes = Math.round(seconds / 60)
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`
}
