import { serveTracer } from '../core/render/tracer-loop'

const receive = serveTracer((message) => process.parentPort.postMessage(message))
process.parentPort.on('message', ({ data }) => receive(data))
