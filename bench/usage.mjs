// Loaded into the command line with --import, to report what it used.
import { performance } from 'node:perf_hooks'
import { isMainThread } from 'node:worker_threads'

if (isMainThread) {
  process.on('exit', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
    const usage = {
      processorSeconds: (userCPUTime + systemCPUTime) / 1e6,
      coordinatorSeconds: performance.eventLoopUtilization().active / 1000,
      megabytes: (maxRSS * 1024) / 1e6,
    }
    console.log(JSON.stringify(usage))
  })
}
