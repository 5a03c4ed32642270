import { Notification, powerSaveBlocker, type BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import type { RenderJob } from '../core/desktop-api'
import { describeDuration } from '../core/duration'
import { originSchema } from '../core/gallery-entry'
import { messageOf } from '../core/input-error'
import { LIMITS } from '../core/scene/limits'
import type { Job } from '../node/render-journal'
import { askBeforeClosing } from './close-guard'
import { confirm } from './dialogs'
import { allowImageNamedIn } from './environment'
import { sparingMemory } from './memory'
import { emit, handle } from './ipc'
import { takeText } from './received-text'
import { JobRun, type Outcome, type Workshop } from './rendering-job'
import { createReporter } from './rendering-reporter'

/** A render younger than this is quicker to run again than to be asked about, and its user is still watching. */
const LONG_SECONDS = 30

const upTo = (most: number) => z.int().check(z.gte(1), z.lte(most))
const jobFields = { id: z.uuid(), name: z.string(), width: upTo(LIMITS.imageSide), height: upTo(LIMITS.imageSide) }
const jobSchema = z.union([
  z.object({ ...jobFields, text: z.uuid(), origin: z.optional(originSchema) }),
  z.object({ ...jobFields, continues: z.object({ entry: z.string(), samples: upTo(LIMITS.samples) }) }),
])

/**
 * Runs renders one after another, and puts each in the gallery.
 * Returns a function for quitting, which settles once the unfinished ones are safe on disk.
 */
export function serveRendering(window: BrowserWindow, workshop: Workshop): () => Promise<void> {
  const { journal, gallery } = workshop
  const queue = new Map<string, JobRun>()
  const recovered = journal.recover()
  let drained: Promise<unknown> = Promise.resolve()

  function enqueue(job: Job, earlierSeconds?: number): JobRun {
    const run = new JobRun(job, workshop, earlierSeconds)
    queue.set(job.id, run)
    drained = drained.then(() => perform(run))
    return run
  }

  async function perform(run: JobRun): Promise<void> {
    const { id } = run.job
    const outcome: Outcome = run.ending && run.ending !== 'stop' ? {} : await keptAwake(run)
    queue.delete(id)
    // The journal is cleared before the window hears, so that a job that it saw end cannot come back.
    await run.recorded
    // A picture that is only in memory can be made again from its job after a crash.
    if (outcome.entry?.storageFault) void gallery.whenStoredOrRemoved(outcome.entry.id).then(() => forget(id))
    else if (run.ending !== 'suspend' || outcome.entry) await forget(id)
    emit('renderEnded', { id, ...outcome })
    if (!run.ending && run.seconds > LONG_SECONDS) announce(window, run, outcome)
  }

  async function keptAwake(run: JobRun): Promise<Outcome> {
    const blocker = powerSaveBlocker.start('prevent-app-suspension')
    const reporter = createReporter(window, run.job)
    const outcome = await sparingMemory(run.job, () => run.run(reporter)).catch((error: unknown) => ({
      fault: messageOf(error),
    }))
    reporter.close()
    powerSaveBlocker.stop(blocker)
    return outcome
  }

  const forget = (id: string) => journal.remove(id).catch(() => {})

  // Queued before anything is awaited, so that a Cancel sent in the same tick finds it.
  handle('render', jobSchema, (order) => {
    const sceneText = 'text' in order ? Buffer.concat(takeText(order.text)).toString() : undefined
    enqueue({ ...order, sceneText, queuedAt: new Date().toISOString() }).record(recovered)
  })
  handle('stopRender', z.string(), (id) => queue.get(id)?.end('stop'))
  handle('cancelRender', z.string(), async (id) => {
    const run = queue.get(id)
    if (!run) return true
    if (run.seconds > LONG_SECONDS && !(await mayDiscard(window, run))) return false
    run.end('cancel')
    // A job that is still waiting would otherwise stay in the journal until its turn.
    if (run !== queue.values().next().value) await run.recorded.then(() => forget(id))
    return true
  })

  handle('resumeRenders', z.undefined(), async () => {
    const { jobs, faults } = await recovered
    for (const job of jobs.splice(0)) {
      if (job.sceneText) allowImageNamedIn(job.sceneText, '')
      enqueue(job, job.earlierSeconds)
    }
    return { jobs: [...queue.values()].filter((run) => run.ending !== 'cancel').map(describe), faults }
  })

  const unprotectedRun = () => [...queue.values()].find((run) => run.journalFault && run.seconds > LONG_SECONDS)
  askBeforeClosing(window, {
    hasWorkToLose: () => unprotectedRun() !== undefined,
    mayLoseIt: () =>
      confirm(window, {
        message: 'Stop the render and close?',
        detail: `Its progress cannot be written to the disk, so it will be lost.\n\n${unprotectedRun()?.journalFault}`,
        verb: 'Stop and Close',
      }),
  })

  return async () => {
    for (const run of queue.values()) run.end('suspend')
    await drained
  }
}

const describe = ({ job: { id, name, width, height, continues } }: JobRun): RenderJob => ({
  id,
  name,
  width,
  height,
  continues,
})

const mayDiscard = (window: BrowserWindow, { seconds }: JobRun) =>
  confirm(window, {
    message: `Throw away ${describeDuration(seconds)} of rendering?`,
    detail: 'Stop would keep the picture as it is now.',
    verb: 'Throw Away',
  })

/** Linux desktops read markup in a notification's body, and a fault can quote a file's name. */
const asPlainBody = (text: string) =>
  process.platform === 'linux' ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;') : text

/** A notification that nothing holds is collected, and then hears no click. */
const notifications = new Set<Notification>()

function announce(window: BrowserWindow, { job, seconds }: JobRun, { fault }: Outcome): void {
  if (window.isDestroyed() || window.isFocused()) return
  const title = `“${job.name}” ${fault ? 'could not be finished' : 'is finished'}`
  const body = fault ? asPlainBody(fault) : `It took ${describeDuration(seconds)}.`
  const notification = new Notification({ title, body }).on('click', () => window.isDestroyed() || window.show())
  notifications.add(notification)
  notification.show()
}
