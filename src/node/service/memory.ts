import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { areaOf, type Size } from '../../core/render/film'

const LARGE_PIXELS = 2 ** 24
const MOST_GROWTH_BYTES = 16e6
const CHECK_MILLISECONDS = 100

let collect: (() => void) | undefined

export function collectGarbage(): void {
  if (!collect) setFlagsFromString('--expose-gc')
  collect ??= runInNewContext('gc') as () => void
  collect()
}

/** Makes a function that collects the garbage if the process has grown since it last did. */
export function growthCollector(): () => void {
  let least = 0
  return () => {
    const resident = process.memoryUsage.rss()
    least = Math.min(least, resident)
    if (resident < least + MOST_GROWTH_BYTES) return
    collectGarbage()
    least = resident
  }
}

/**
 * V8 lets dead buffers pile up in proportion to the live ones, which beside an 8K film is hundreds of megabytes.
 * So during work on a large picture, the garbage is collected whenever the process has grown.
 */
export async function sparingMemory<Result>(picture: Size, work: () => Promise<Result>): Promise<Result> {
  if (areaOf(picture) < LARGE_PIXELS) return work()
  const timer = setInterval(growthCollector(), CHECK_MILLISECONDS)
  return work().finally(() => {
    clearInterval(timer)
    collectGarbage()
  })
}
