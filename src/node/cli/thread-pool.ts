import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { TracerPool } from '../../core/render/pool'

/** A pool of tracers on worker threads. More of them than `tiles` or cores would only take memory. */
export function createThreadPool(tiles: number, workers = Infinity): TracerPool {
  const script = new URL(/* @vite-ignore */ './tracer-thread.js', import.meta.url)
  const size = Math.min(tiles, workers, availableParallelism())
  return new TracerPool((events) => {
    const worker = new Worker(script)
    worker.on('message', (message) => events.onMessage(message))
    worker.on('exit', () => events.onExit())
    // An error is followed by an exit, from which the pool recovers.
    worker.on('error', () => {})
    return { post: (message) => worker.postMessage(message), stop: () => void worker.terminate() }
  }, size)
}
