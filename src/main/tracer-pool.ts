import { availableParallelism } from 'node:os'
import { utilityProcess } from 'electron'
import { TracerPool, type SpawnTracer } from '../core/render/pool'
import tracerScript from './tracer-process?modulePath'

const spawnTracer: SpawnTracer = (events, index) => {
  const child = utilityProcess.fork(tracerScript, [], { serviceName: `Orbray tracer ${index + 1}` })
  child.on('message', (message) => events.onMessage(message))
  child.once('exit', () => events.onExit())
  // A fatal error is followed by an exit, from which the pool recovers.
  child.on('error', () => {})
  return {
    post: (message) => child.postMessage(message),
    stop() {
      // Until the process has spawned there is nothing for `kill` to act on.
      if (child.pid === undefined) child.once('spawn', () => child.kill())
      else child.kill()
    },
  }
}

/** One utility process per core. They start now and stay, so that no render waits for a fork. */
export const createUtilityPool = (): TracerPool => new TracerPool(spawnTracer, availableParallelism())
