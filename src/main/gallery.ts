import { readFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { app, nativeImage, type BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import { writeAtomically } from '../node/atomic-file'
import { fileError } from '../node/file-error'
import type { GalleryStore } from '../node/gallery-store'
import { askWhereToSave, confirm, type FileKind } from './dialogs'
import { handle } from './ipc'

const PNG_FILES: FileKind = { name: 'PNG pictures', extensions: ['png'] }
/** Sharp in a tall gallery pane on a dense screen. */
const THUMBNAIL_SIDE = 640

export function serveGallery(window: BrowserWindow, gallery: GalleryStore): void {
  let folder: string | undefined

  handle('listGallery', z.undefined(), () => gallery.list())

  handle('exportPicture', z.string(), async (id) => {
    const { name } = await gallery.read(id)
    const path = await askWhereToSave(window, { kind: PNG_FILES, folder: folder ?? app.getPath('pictures'), name })
    if (path === null) return null
    const source = gallery.imagePath(id, 'picture.png')
    const picture = await readFile(source).catch((error: unknown) => {
      throw fileError(source, 'cannot be read', error)
    })
    await writeAtomically(path, picture)
    folder = dirname(path)
    return path
  })

  handle('deletePicture', z.string(), async (id) => {
    const words = { message: 'Delete this picture from the gallery?', detail: 'This cannot be undone.' }
    const agreed = await confirm(window, { ...words, verb: 'Delete' })
    if (agreed) await gallery.remove(id)
    return agreed
  })
}

export function thumbnailOf(png: Uint8Array, { width, height }: { width: number; height: number }): Uint8Array {
  const scale = THUMBNAIL_SIDE / Math.max(width, height)
  if (scale >= 1) return png
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) }
  return nativeImage
    .createFromBuffer(Buffer.from(png.buffer, png.byteOffset, png.length))
    .resize(size)
    .toPNG()
}
