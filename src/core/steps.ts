/** Long work that can be paused: it yields the share that is done every few milliseconds, and returns its result. */
export type Steps<Result> = Generator<number, Result, void>

export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}
