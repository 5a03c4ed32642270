import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { areaOf } from '../core/render/film'
import type { Size } from '../node/images/picture'

const LARGE_PIXELS = 2 ** 24
const MOST_GROWTH_BYTES = 32e6
const CHECK_MILLISECONDS = 100

/**
 * V8 lets dead buffers pile up in proportion to the live ones, which beside an 8K film is hundreds of megabytes.
 * So during work on a large picture, the garbage is collected whenever the process has grown.
 */
export async function sparingMemory<Result>(picture: Size, work: () => Promise<Result>): Promise<Result> {
  if (areaOf(picture) < LARGE_PIXELS) return work()
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc') as () => void
  let least = 0
  const timer = setInterval(() => {
    const resident = process.memoryUsage.rss()
    least = Math.min(least, resident)
    if (resident < least + MOST_GROWTH_BYTES) return
    collect()
    least = resident
  }, CHECK_MILLISECONDS)
  return work().finally(() => {
    clearInterval(timer)
    collect()
  })
}
