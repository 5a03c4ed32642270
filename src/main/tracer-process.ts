import { serveTracer } from '../core/render/tracer-loop'
import { growthCollector } from './memory'

const receive = serveTracer((message) => process.parentPort.postMessage(message))
// Each tracer would otherwise sit on tens of megabytes of tiles that it has sent off.
const collectIfGrown = growthCollector()
process.parentPort.on('message', ({ data }) => {
  receive(data)
  collectIfGrown()
})
