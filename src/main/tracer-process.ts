import { serveTracer } from '../core/render/tracer-loop'
import { growthCollector } from '../node/service/memory'

// The one message from the main process brings the port to the render service.
process.parentPort.on('message', ({ ports: [port] }) => {
  const receive = serveTracer((message) => port.postMessage(message))
  // Each tracer would otherwise sit on tens of megabytes of tiles that it has sent off.
  const collectIfGrown = growthCollector()
  port.on('message', ({ data }) => {
    receive(data)
    collectIfGrown()
  })
  port.on('close', () => process.exit()).start()
})
