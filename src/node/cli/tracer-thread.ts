import { parentPort } from 'node:worker_threads'
import { serveTracer } from '../../core/render/tracer-loop'

const port = parentPort!
port.on(
  'message',
  serveTracer((message) => port.postMessage(message)),
)
