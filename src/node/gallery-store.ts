import { randomBytes } from 'node:crypto'
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod/mini'
import type { GalleryEntry, GalleryImage } from '../core/gallery-entry'
import { InputError, messageOf } from '../core/input-error'
import { parseJson } from '../core/project/json'
import { fileError } from './file-error'
import { readUserText, withPathInErrors } from './user-file'

const FORMAT = 'orbray-gallery-entry'
const VERSION = 1
const ENTRY_FILE = 'entry.json'
const ENTRY_ID = /^[\w-]+$/

const count = z.int().check(z.positive())
const headerSchema = z.object({ format: z.literal(FORMAT), version: count })
const entrySchema = z.object({
  name: z.string(),
  finishedAt: z.iso.datetime(),
  seconds: z.number().check(z.nonnegative()),
  width: count,
  height: count,
  samples: count,
})

export type EntryFiles = Record<GalleryImage | 'scene.orbray', string | Uint8Array>

/** Finished renders, a folder each. There is no index, so damage to one folder cannot reach another. */
export class GalleryStore {
  constructor(private readonly folder: string) {}

  async add(facts: Omit<GalleryEntry, 'id'>, files: EntryFiles): Promise<GalleryEntry> {
    const id = `${facts.finishedAt.slice(0, 19).replaceAll(':', '')}-${randomBytes(3).toString('hex')}`
    const folder = this.folderOf(id)
    // Its name is not an entry's until it is whole, so a crash cannot leave half an entry.
    const draft = `${folder}.partial`
    const record = `${JSON.stringify({ format: FORMAT, version: VERSION, ...facts }, null, 2)}\n`
    try {
      await mkdir(draft, { recursive: true })
      for (const [name, content] of Object.entries({ ...files, [ENTRY_FILE]: record })) {
        await writeFile(join(draft, name), content, { flush: true })
      }
      await rename(draft, folder)
    } catch (error) {
      await rm(draft, { recursive: true, force: true }).catch(() => {})
      throw fileError(this.folder, 'the picture cannot be stored', error)
    }
    return { id, ...facts }
  }

  /** The sound entries, newest first, and a message for each of the others, which are left as they are. */
  async list(): Promise<{ entries: GalleryEntry[]; faults: string[] }> {
    const children = await readdir(this.folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return []
      throw fileError(this.folder, 'cannot be read', error)
    })
    const folders = children.filter((child) => child.isDirectory() && ENTRY_ID.test(child.name))
    const outcomes = await Promise.allSettled(folders.map(({ name }) => this.read(name)))
    const entries = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []))
    return {
      entries: entries.sort((a, b) => Date.parse(b.finishedAt) - Date.parse(a.finishedAt)),
      faults: outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [messageOf(outcome.reason)] : [])),
    }
  }

  async read(id: string): Promise<GalleryEntry> {
    const path = join(this.folderOf(id), ENTRY_FILE)
    const text = await readUserText(path)
    const facts = withPathInErrors(path, () => parseEntry(text))
    const picture = this.imagePath(id, 'picture.png')
    await stat(picture).catch((error: unknown) => {
      throw fileError(picture, 'cannot be read', error)
    })
    return { id, ...facts }
  }

  async remove(id: string): Promise<void> {
    const folder = this.folderOf(id)
    await rm(folder, { recursive: true, force: true }).catch((error: unknown) => {
      throw fileError(folder, 'cannot be deleted', error)
    })
  }

  imagePath(id: string, image: GalleryImage): string {
    return join(this.folderOf(id), image)
  }

  private folderOf(id: string): string {
    if (!ENTRY_ID.test(id)) throw new InputError('There is no such picture in the gallery.')
    return join(this.folder, id)
  }
}

function parseEntry(text: string): Omit<GalleryEntry, 'id'> {
  const record = parseJson(text)
  const header = headerSchema.safeParse(record)
  if (!header.success) throw new InputError('this is not a gallery entry')
  if (header.data.version > VERSION) throw new InputError('the entry is from a newer Orbray; upgrade Orbray to see it')
  const entry = entrySchema.safeParse(record)
  if (!entry.success) throw new InputError(`${entry.error.issues[0].path.join('.')}: is missing or damaged`)
  return entry.data
}
