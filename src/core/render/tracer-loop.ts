import { messageOf } from '../input-error'
import { Kernel } from './kernel'
import type { FromTracer, ToTracer } from './protocol'
import { TASKS } from './tasks'

/** The body of a tracer process or thread. Returns its message handler. */
export function serveTracer(send: (message: FromTracer) => void): (message: ToTracer) => void {
  const stages = new Map<number, Kernel>()
  return (message) => {
    if (message.type === 'forget') return void stages.delete(message.stage)
    try {
      const kernel = stages.get(message.stage) ?? new Kernel()
      stages.set(message.stage, kernel)
      kernel.load(message.changes)
      const start = performance.now()
      const result = TASKS[message.task](kernel, message.request as never)
      send({ type: 'done', result, milliseconds: performance.now() - start })
    } catch (error) {
      send({ type: 'failed', message: messageOf(error) })
    }
  }
}
