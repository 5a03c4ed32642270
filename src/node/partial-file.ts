// The temporary files behind atomic writes. None is left for good, however its writer ends.
import { createHash, randomBytes } from 'node:crypto'
import { rmSync } from 'node:fs'
import { readdir, rm, stat } from 'node:fs/promises'
import { hostname } from 'node:os'
import { join } from 'node:path'

/** The name says which machine and process is writing, because a folder may be shared, as on a render farm. */
const NAME = /^\.orbray-([\da-f]{8})-(\d+)-[\da-f]{8}\.partial$/
const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 8)
const ABANDONED_AFTER_MS = 24 * 3600 * 1000
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

const inUse = new Set<string>()

/** Lends `write` the path for a new file in `folder`, and deletes whatever is left there afterwards. */
export async function withPartialFile(folder: string, write: (path: string) => Promise<void>): Promise<void> {
  await removeAbandoned(folder)
  const path = join(folder, `.orbray-${MACHINE}-${process.pid}-${randomBytes(4).toString('hex')}.partial`)
  // Listening only meanwhile, because a signal with a listener must wait for a busy process.
  if (inUse.size === 0) for (const signal of SIGNALS) process.on(signal, removeAndEnd)
  inUse.add(path)
  try {
    await write(path)
  } finally {
    await rm(path, { force: true }).catch(() => {})
    inUse.delete(path)
    if (inUse.size === 0) for (const signal of SIGNALS) process.off(signal, removeAndEnd)
  }
}

function removeAndEnd(signal: NodeJS.Signals): void {
  // A program that listens for the signal itself ends in its own time.
  if (process.listenerCount(signal) > 1) return
  for (const path of inUse) rmSync(path, { force: true })
  process.off(signal, removeAndEnd)
  process.kill(process.pid, signal)
}

/** Deletes what writers that were killed outright have left. */
async function removeAbandoned(folder: string): Promise<void> {
  const names = await readdir(folder).catch(() => [])
  await Promise.allSettled(
    names
      .map((name) => NAME.exec(name))
      .filter((match) => match !== null)
      .map(async ([name, machine, pid]) => {
        const path = join(folder, name)
        const writerIsGone = machine === MACHINE && !isRunning(Number(pid))
        if (writerIsGone || Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS) await rm(path)
      }),
  )
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH'
  }
}
