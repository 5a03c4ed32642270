import { describeDuration } from '../../core/duration'
import type { Progress } from '../../core/render/render'

const WIDTH = 30
const REDRAW_MILLISECONDS = 100

export interface ProgressBar {
  readonly update: (progress: Progress) => void
  readonly clear: () => void
}

/** A bar on standard error, if that is a terminal. */
export function createProgressBar(label = ''): ProgressBar {
  let drawnAt = -Infinity
  const draw = (text: string) => process.stderr.isTTY && process.stderr.write(`\r${text}\x1b[K`)
  return {
    update({ fraction, secondsLeft }) {
      if (performance.now() - drawnAt < REDRAW_MILLISECONDS) return
      drawnAt = performance.now()
      const bar = '█'.repeat(Math.round(fraction * WIDTH)).padEnd(WIDTH, '░')
      draw(`${label}${bar} ${Math.floor(100 * fraction)}%, ${describeDuration(secondsLeft)} left`)
    },
    clear: () => void draw(''),
  }
}
