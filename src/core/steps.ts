/** Long work that can be paused: it yields the share that is done every few milliseconds, and returns its result. */
export type Steps<Result> = Generator<number, Result, void>

/** As many simple items as take a few milliseconds. */
const ITEMS_A_STEP = 8192

/** Calls `visit` with each index below `count`. */
export function* forEachIndex(count: number, visit: (index: number) => void): Steps<void> {
  for (let start = 0; start < count; start += ITEMS_A_STEP) {
    if (start > 0) yield start / count
    visitRange(start, Math.min(count, start + ITEMS_A_STEP), visit)
  }
}

/** V8 optimises a loop better outside a generator. */
function visitRange(start: number, end: number, visit: (index: number) => void): void {
  for (let index = start; index < end; index++) visit(index)
}

export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}
