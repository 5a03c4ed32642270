import { messageOf } from '../input-error'
import { Kernel } from './kernel'
import type { FromTracer, ToTracer } from './protocol'
import { TASKS, type LoadedScene } from './tasks'

/** The body of a tracer process or thread. Returns its message handler. */
export function serveTracer(send: (message: FromTracer) => void): (message: ToTracer) => void {
  const stages = new Map<number, LoadedScene>()
  return (message) => {
    if (message.type === 'forget') return void stages.delete(message.stage)
    try {
      const scene = stages.get(message.stage) ?? { kernel: new Kernel(), input: {} }
      stages.set(message.stage, scene)
      scene.kernel.load(message.changes)
      // The kernel has its own copy of the tree, which is the largest part.
      scene.input = { ...scene.input, ...message.changes, tree: undefined }
      const start = performance.now()
      const result = TASKS[message.task](scene, message.request as never)
      send({ type: 'done', result, milliseconds: performance.now() - start })
    } catch (error) {
      send({ type: 'failed', message: messageOf(error) })
    }
  }
}
