import { messageOf } from '../input-error'
import { Kernel } from './kernel'
import type { FromTracer, ToTracer } from './protocol'
import { TASKS } from './tasks'

/** The body of a tracer process or thread. Returns its message handler. */
export function serveTracer(send: (message: FromTracer) => void): (message: ToTracer) => void {
  const kernels = new Map<number, Kernel>()
  return (message) => {
    if (message.type === 'forget') return void kernels.delete(message.tenant)
    try {
      const kernel = kernels.get(message.tenant) ?? new Kernel()
      kernels.set(message.tenant, kernel)
      kernel.load(message.changes)
      const start = performance.now()
      const result = TASKS[message.task](kernel, message.request as never)
      send({ type: 'done', result, milliseconds: performance.now() - start })
    } catch (error) {
      send({ type: 'failed', message: messageOf(error) })
    }
  }
}
