import { parentPort, workerData } from 'node:worker_threads'
import { messageOf } from '../core/input-error'
import { readEnvironmentFile } from '../node/environment/read'

readEnvironmentFile(workerData as string).then(
  (value) => parentPort!.postMessage({ ok: true, value }),
  (error: unknown) => parentPort!.postMessage({ ok: false, message: messageOf(error) }),
)
