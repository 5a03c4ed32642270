import { clipboard, nativeImage } from 'electron'
import * as z from 'zod/mini'
import type { GalleryImage } from '../core/gallery-entry'
import { InputError } from '../core/input-error'
import type { GalleryStore } from '../node/gallery-store'
import { handle } from './ipc'
import type { RenderService } from './service'

export type ReadGalleryImage = (id: string, image: GalleryImage) => Promise<Uint8Array<ArrayBuffer>>

/** Reads the gallery's pictures, for the page and the clipboard. Only the service writes them. */
export function serveGalleryPictures(gallery: GalleryStore, service: RenderService): ReadGalleryImage {
  const read: ReadGalleryImage = (id, image) =>
    service.risks.unstored.includes(id) ? service.control.readUnstoredImage(id, image) : gallery.readImage(id, image)

  handle('copyPicture', z.string(), async (id) => {
    const image = nativeImage.createFromBuffer(Buffer.from(await read(id, 'picture.png')))
    if (image.isEmpty()) throw new InputError(`${gallery.pathOf(id, 'picture.png')}: the picture is damaged`)
    clipboard.writeImage(image)
  })
  return read
}
