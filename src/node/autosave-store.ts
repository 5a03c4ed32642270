import { mkdir, readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { fileError } from './file-error'
import { readRecord, writeRecord } from './record-file'
import { writeSceneFile } from './scene-file'
import { readUserText } from './user-file'

const [RECORD_FILE, SCENE_FILE] = ['autosave.json', 'scene.orbray']

const originSchema = z.object({
  name: z.string(),
  /** The document's own file, with the `fileStamp` that it had when it was last read or saved. */
  file: z.nullable(z.object({ path: z.string(), stamp: z.nullable(z.string()) })),
})
const RECORD = { format: 'orbray-autosave', version: 1, noun: 'record of an autosave', schema: originSchema }

/** Which document an autosave is of. */
export type Origin = z.infer<typeof originSchema>

export interface Autosave extends Origin {
  readonly id: string
  /** Milliseconds since 1970. */
  readonly savedAt: number
}

/** Scenes with unsaved edits, a folder each. Calls take effect in the order in which they are made. */
export class AutosaveStore {
  /** Settles when every call so far has. */
  settled: Promise<unknown> = Promise.resolve()

  constructor(private readonly folder: string) {}

  write(id: string, origin: Origin, scene: Iterable<Uint8Array>): Promise<void> {
    return this.inTurn(async () => {
      await mkdir(join(this.folder, id), { recursive: true }).catch((error: unknown) => {
        throw fileError(this.folder, 'cannot be written', error)
      })
      await writeRecord(join(this.folder, id, RECORD_FILE), RECORD, origin)
      await writeSceneFile(this.scenePath(id), scene)
    })
  }

  /** Newest first. A scene whose record is damaged is still listed, as one with no file. */
  list(): Promise<Autosave[]> {
    return this.inTurn(async () => {
      const found: Autosave[] = []
      for (const id of await readdir(this.folder).catch(() => [])) {
        try {
          const { mtimeMs } = await stat(this.scenePath(id))
          const origin = await readRecord(join(this.folder, id, RECORD_FILE), RECORD).catch(() => undefined)
          found.push({ name: 'Untitled', file: null, ...origin, id, savedAt: mtimeMs })
        } catch (error) {
          // Its first write was cut short.
          if ((error as NodeJS.ErrnoException).code === 'ENOENT') await this.removeFolder(id).catch(() => {})
        }
      }
      return found.sort((a, b) => b.savedAt - a.savedAt)
    })
  }

  readScene(id: string): Promise<string> {
    return this.inTurn(() => readUserText(this.scenePath(id)))
  }

  remove(id: string): Promise<void> {
    return this.inTurn(() => this.removeFolder(id))
  }

  scenePath(id: string): string {
    return join(this.folder, id, SCENE_FILE)
  }

  private async removeFolder(id: string): Promise<void> {
    await rm(join(this.folder, id), { recursive: true, force: true }).catch((error: unknown) => {
      throw fileError(join(this.folder, id), 'cannot be deleted', error)
    })
  }

  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.settled.then(work)
    this.settled = done.catch(() => {})
    return done
  }
}
