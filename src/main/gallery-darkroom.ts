import { sceneOfEntry, type EntryFacts, type GalleryEntry } from '../core/gallery-entry'
import type { ExportChoices } from '../core/image-formats'
import { parseScene } from '../core/project/parse'
import type { Film } from '../core/render/film'
import type { TracerPool } from '../core/render/pool'
import type { Finish, Scene } from '../core/scene/types'
import { streamAtomically } from '../node/atomic-file'
import type { GalleryStore } from '../node/gallery-store'
import { denoisedPicture } from '../node/images/denoised'
import { encodeImage, sceneAsTraced } from '../node/images/encode'
import { encodeGalleryImages } from '../node/images/gallery-images'
import { pictureOfFilm, type Picture } from '../node/images/picture'
import type { PictureCache } from '../node/images/picture-cache'
import { PNG_HEAD_BYTES } from '../node/images/png'
import { sceneChunks } from '../node/images/png-scene'
import { withPathInErrors } from '../node/user-file'
import { allowImage, environmentOfSky } from './environment'
import { sparingMemory } from './memory'

/** Turns the gallery's films into pictures, a band at a time so that the main process goes on answering. */
export class Darkroom {
  /** Settles when the exports that have been asked for so far are over. */
  exported: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly pool: TracerPool,
    private readonly gallery: GalleryStore,
    private readonly denoised: PictureCache,
  ) {}

  async sceneOf(entry: GalleryEntry): Promise<Scene> {
    const text = await this.gallery.readScene(entry.id)
    const { scene } = withPathInErrors(this.gallery.pathOf(entry.id, 'scene.orbray'), () => parseScene(text))
    if (scene.sky.type === 'image') allowImage(scene.sky.path)
    return sceneOfEntry(scene, entry)
  }

  /** The light of an entry, denoised if `scene` says so. Pass the `film` that is not in the gallery yet. */
  async pictureOf(
    entry: EntryFacts & { id: string },
    scene: Scene,
    { film, signal }: { film?: Film; signal?: AbortSignal } = {},
  ): Promise<Picture> {
    const openFilm = async () => film ?? (await this.gallery.openFilm(entry.id))
    if (!scene.finish.denoise) return pictureOfFilm(await openFilm())
    return this.denoised.picture(`${entry.id} ${entry.finishedAt}`, entry, async () => {
      const environment = await environmentOfSky(scene.sky)
      return denoisedPicture(this.pool, scene, await openFilm(), { environment, signal })
    })
  }

  refinish(id: string, finish: Finish): Promise<GalleryEntry> {
    return this.workOn(id, async (old) => {
      const entry = { ...old, finish }
      const scene = await this.sceneOf(entry)
      return this.gallery.save(id, entry, await encodeGalleryImages(await this.pictureOf(entry, scene), scene))
    })
  }

  export(id: string, path: string, choices: ExportChoices): Promise<void> {
    const writing = this.workOn(id, async (entry) => {
      const readScene = async () => sceneAsTraced(await this.sceneOf(entry), entry.samples)
      if (choices.format === 'png' && choices.bitDepth === 8) {
        // The gallery has this file already, even if the film is damaged.
        const png = await this.gallery.readImage(id, 'picture.png')
        const added = choices.embedScene ? await sceneChunks(await readScene()) : []
        return streamAtomically(path, [png.subarray(0, PNG_HEAD_BYTES), ...added, png.subarray(PNG_HEAD_BYTES)])
      }
      const scene = await readScene()
      return streamAtomically(path, encodeImage(await this.pictureOf(entry, scene), scene, choices))
    })
    this.exported = Promise.allSettled([this.exported, writing]).then(() => {})
    return writing
  }

  private workOn<Result>(id: string, work: (entry: GalleryEntry) => Promise<Result>): Promise<Result> {
    return this.gallery.inTurn(id, async () => {
      const entry = await this.gallery.read(id)
      return sparingMemory(entry, () => work(entry))
    })
  }
}
