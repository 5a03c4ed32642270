import { setTimeout as sleep } from 'node:timers/promises'
import { crc32 } from 'node:zlib'
import { sceneOfEntry, type GalleryEntry } from '../core/gallery-entry'
import { InputError, messageOf } from '../core/input-error'
import { parseScene } from '../core/project/parse'
import { areaOf, createFilm, samplesOf, type Film } from '../core/render/film'
import type { TracerPool } from '../core/render/pool'
import { renderScene } from '../core/render/render'
import type { Scene } from '../core/scene/types'
import type { FilmFields } from '../node/film-file'
import type { GalleryStore, StoredFilm } from '../node/gallery-store'
import { encodeGalleryImages, patchOfBand } from '../node/images/gallery-images'
import { bandTops, pictureOfFilm } from '../node/images/picture'
import type { Job, RenderJournal } from '../node/render-journal'
import { environmentOfSky } from './environment'
import type { Darkroom } from './gallery-darkroom'
import type { Reporter } from './rendering-reporter'

export interface Workshop {
  readonly pool: TracerPool
  readonly gallery: GalleryStore
  readonly darkroom: Darkroom
  readonly journal: RenderJournal
}

export interface Outcome {
  readonly entry?: GalleryEntry
  readonly fault?: string
}

/** `stop` keeps what there is in the gallery, `suspend` keeps it for the next launch, and `cancel` keeps nothing. */
export type Ending = 'stop' | 'suspend' | 'cancel'

/** Checkpoints start early and thin out, so that a crash costs a small share of the time spent. */
const CHECKPOINT_SECONDS = { least: 4, most: 60 }
/** Spaces the checkpoints of a large film further, so that writing them takes little from tracing. */
const CHECKPOINT_PIXELS_PER_SECOND = 300_000

/** A render that will take less than this in all is cheaper to start again after a crash. */
const SHORT_SECONDS = 20

const pathsIn = ({ tiles }: Film) => tiles.reduce((sum, tile) => sum + areaOf(tile) * tile.samples, 0)

/** Takes one job from wherever it got to, to its picture in the gallery. */
export class JobRun {
  ending?: Ending
  /** Whether the journal holds the job. */
  recorded = Promise.resolve(true)
  /** Why the disk has refused the job, or its latest checkpoint. */
  journalFault?: string
  private readonly tracing = new AbortController()
  private readonly developing = new AbortController()
  private startedAt?: number
  private tracedShare = 0
  /** `seconds` is the job's time so far, and `sky` the checksum of the image that lit the film. */
  private fields: FilmFields = {}

  constructor(
    readonly job: Job,
    private readonly workshop: Workshop,
    private earlierSeconds = 0,
  ) {}

  /** Over all launches. */
  get seconds(): number {
    return this.earlierSeconds + (this.startedAt ? Math.max(0, Date.now() - this.startedAt) / 1000 : 0)
  }

  /** Adds a new job to the journal, once that is `ready`. */
  record(ready: Promise<unknown>): void {
    this.recorded = this.noteFault(ready.then(() => this.workshop.journal.add(this.job)))
  }

  end(how: Ending): void {
    if (this.developing.signal.aborted) return
    this.ending = how
    this.tracing.abort()
    if (how !== 'stop') this.developing.abort()
  }

  async run(reporter: Reporter): Promise<Outcome> {
    this.startedAt = Date.now()
    const { scene, film, storedPaths } = await this.load()
    let fault: string | undefined
    try {
      await this.trace(scene, film, reporter)
    } catch (error) {
      if (!this.tracing.signal.aborted) fault = messageOf(error)
    }
    const hasNothingNew = (fault || this.ending) && pathsIn(film) === storedPaths
    if (hasNothingNew) return { fault }

    try {
      // Denoising needs the tracers and the sky's image, so whatever went wrong, the plain picture is still kept.
      const entry = await this.store(scene, film, reporter, { mayDenoise: !fault }).catch((error: unknown) => {
        fault = messageOf(error)
        return this.store(scene, film, reporter, { mayDenoise: false })
      })
      if (entry.storageFault) await this.checkpoint(film)
      return { entry, fault }
    } catch (error) {
      if (!this.developing.signal.aborted) throw error
      if (this.ending === 'suspend') await this.checkpoint(film)
      return {}
    }
  }

  /** `storedPaths` is how much of the film the gallery has already. */
  private async load(): Promise<{ scene: Scene; film: Film; storedPaths: number }> {
    const { gallery, darkroom, journal } = this.workshop
    const { id, continues, sceneText } = this.job
    const checkpoint = await journal.readCheckpoint(id)
    this.earlierSeconds = Number(checkpoint?.fields.seconds) || 0
    let scene: Scene
    let start: StoredFilm
    if (continues) {
      const saved = await darkroom.sceneOf(await gallery.read(continues.entry))
      start = checkpoint ?? (await gallery.readFilm(continues.entry))
      // A stop leaves some tiles ahead of the rest, and samples cannot be taken out again.
      const samples = start.film.tiles.reduce((most, tile) => Math.max(most, tile.samples), continues.samples)
      scene = { ...saved, render: { ...saved.render, samples, timeLimit: undefined } }
    } else {
      scene = parseScene(sceneText!).scene
      start = checkpoint ?? { film: createFilm(scene.render.width, scene.render.height), fields: {} }
    }
    this.fields = { sky: start.fields.sky }
    return { scene, film: start.film, storedPaths: checkpoint ? 0 : pathsIn(start.film) }
  }

  private async trace(scene: Scene, film: Film, reporter: Reporter): Promise<void> {
    const { signal } = this.tracing
    const environment = await this.readSky(scene)
    const before = pathsIn(film) / (areaOf(film) * scene.render.samples)
    if (before > 0) {
      const picture = pictureOfFilm(film)
      for (const top of bandTops(film)) reporter.show(patchOfBand(film, await picture.band(top), top, scene.finish))
      reporter.advance('tracing', before)
    }
    const { timeLimit } = scene.render
    const render = { ...scene.render, timeLimit: timeLimit && Math.max(0, timeLimit - this.earlierSeconds) }
    const traced = new AbortController()
    const checkpoints = this.keepCheckpoints(film, traced.signal)
    try {
      await renderScene(
        this.workshop.pool,
        { ...scene, render },
        {
          film,
          signal,
          environment,
          onPreview: reporter.show,
          onProgress: ({ fraction }) => {
            this.tracedShare = before + fraction * (1 - before)
            reporter.advance('tracing', this.tracedShare)
          },
        },
      )
    } finally {
      traced.abort()
      await checkpoints
    }
  }

  private async readSky({ sky }: Scene) {
    const environment = await environmentOfSky(sky)
    if (!environment || sky.type !== 'image') return undefined
    const checksum = crc32(environment.pixels)
    if ((this.fields.sky ??= checksum) === checksum) return environment
    throw new InputError(`${sky.path}: the image has changed since this picture was begun, so no samples can be added`)
  }

  private async keepCheckpoints(film: Film, signal: AbortSignal): Promise<void> {
    const { least, most } = CHECKPOINT_SECONDS
    for (;;) {
      const pause = Math.max(least, Math.min(most, this.seconds / 2), areaOf(film) / CHECKPOINT_PIXELS_PER_SECOND)
      await sleep(1000 * pause, undefined, { signal }).catch(() => {})
      if (signal.aborted) return
      if (this.seconds > SHORT_SECONDS * this.tracedShare) await this.checkpoint(film)
    }
  }

  private async checkpoint(film: Film): Promise<void> {
    if (!(await this.recorded)) return
    const fields = { ...this.fields, seconds: this.seconds }
    await this.noteFault(this.workshop.journal.writeCheckpoint(this.job.id, { film, fields }))
  }

  /** The render is worth more than its place in the journal, so it goes on whether or not `writing` works. */
  private async noteFault(writing: Promise<void>): Promise<boolean> {
    this.journalFault = await writing.then(() => undefined, messageOf)
    return this.journalFault === undefined
  }

  private store(traced: Scene, film: Film, reporter: Reporter, { mayDenoise }: { mayDenoise: boolean }) {
    const { gallery, darkroom } = this.workshop
    const { job } = this
    const { signal } = this.developing
    const id = job.continues?.entry ?? `${job.queuedAt.slice(0, 19).replaceAll(':', '')}-${job.id.slice(0, 8)}`
    return gallery.inTurn(id, async () => {
      signal.throwIfAborted()
      reporter.advance('finishing', 0)
      // Read anew, because its name or its finish may have changed meanwhile.
      const old = job.continues && (await gallery.read(id))
      const { exposure, viewTransform, denoise } = (old ?? traced).finish
      const facts = {
        id,
        name: (old ?? job).name,
        origin: (old ?? job).origin,
        finishedAt: new Date().toISOString(),
        seconds: old?.seconds ?? 0,
        width: film.width,
        height: film.height,
        samples: samplesOf(film),
        targetSamples: traced.render.samples,
        finish: { exposure, viewTransform, denoise: denoise && mayDenoise },
      }
      const scene = sceneOfEntry(traced, facts)
      const images = await encodeGalleryImages(
        await darkroom.pictureOf(facts, scene, { film, signal }),
        scene,
        (patch) => {
          signal.throwIfAborted()
          reporter.show(patch)
          reporter.advance('finishing', (patch.y + patch.height) / film.height)
        },
      )
      const seconds = Math.round(1000 * (facts.seconds + this.seconds)) / 1000
      const files = { ...images, 'linear.film': { film, fields: this.fields } }
      return gallery.save(id, { ...facts, seconds }, old ? files : { ...files, 'scene.orbray': job.sceneText })
    })
  }
}
