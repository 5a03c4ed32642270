import type { Result } from '../core/desktop-api'
import type { EnvironmentMap } from '../core/environment/map'
import { messageOf } from '../core/input-error'
import { readEnvironmentFile } from '../node/environment/read'

const answer = (result: Result<EnvironmentMap>) => process.parentPort.postMessage(result)

process.parentPort.on('message', ({ data: path }) => {
  readEnvironmentFile(path).then(
    (value) => answer({ ok: true, value }),
    (error: unknown) => answer({ ok: false, message: messageOf(error) }),
  )
})
