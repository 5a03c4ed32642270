import { rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { app, clipboard, nativeImage, shell, type BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import { IMAGE_FORMAT_KEYS, IMAGE_FORMATS } from '../core/image-formats'
import { InputError } from '../core/input-error'
import { finishSchema } from '../core/project/schema'
import { fileError } from '../node/file-error'
import type { GalleryStore } from '../node/gallery-store'
import { askBeforeClosing } from './close-guard'
import { askWhereToSave, confirm } from './dialogs'
import { allowImageNamedIn } from './environment'
import type { Darkroom } from './gallery-darkroom'
import { handle } from './ipc'

const exportSchema = z.object({
  id: z.string(),
  format: z.enum(IMAGE_FORMAT_KEYS),
  bitDepth: z.literal([8, 16]),
  embedScene: z.boolean(),
})

export function serveGallery(window: BrowserWindow, gallery: GalleryStore, darkroom: Darkroom): void {
  let folder: string | undefined

  handle('listGallery', z.undefined(), () => gallery.list())

  handle('renamePicture', z.object({ id: z.string(), name: z.string() }), ({ id, name }) =>
    gallery.inTurn(id, async () => gallery.save(id, { ...(await gallery.read(id)), name })),
  )
  handle('refinishPicture', z.object({ id: z.string(), finish: finishSchema }), ({ id, finish }) =>
    darkroom.refinish(id, finish),
  )

  handle('readPictureScene', z.string(), async (id) => {
    const text = await gallery.readScene(id)
    allowImageNamedIn(text, gallery.pathOf(id, 'scene.orbray'))
    return text
  })

  handle('exportPicture', exportSchema, async ({ id, ...choices }) => {
    const { name } = await gallery.read(id)
    const format = IMAGE_FORMATS[choices.format]
    const kind = { name: `${format.name} pictures`, extensions: [...format.endings] }
    const path = await askWhereToSave(window, { kind, folder: folder ?? app.getPath('pictures'), name })
    if (path === null) return null
    await darkroom.export(id, path, choices)
    folder = dirname(path)
    return path
  })

  handle('copyPicture', z.string(), async (id) => {
    const png = await gallery.inTurn(id, () => gallery.readImage(id, 'picture.png'))
    const image = nativeImage.createFromBuffer(png)
    if (image.isEmpty()) throw new InputError(`${gallery.pathOf(id, 'picture.png')}: the picture is damaged`)
    clipboard.writeImage(image)
  })

  handle('deletePicture', z.string(), (id) =>
    gallery.inTurn(id, async () => {
      const { storageFault } = await gallery.read(id)
      if (storageFault && !(await mayDeleteForGood(window, 'It is not stored, so it cannot go to the trash.')))
        return { isGone: false, canUndo: false }
      let canUndo = false
      const isGone = await gallery.remove(id, async (entryFolder) => {
        canUndo = await gallery.keepSpare(id)
        return shell.trashItem(entryFolder).then(
          () => true,
          () => {
            canUndo = false
            return gallery.dropSpares(id).then(() => deleteForGood(window, entryFolder))
          },
        )
      })
      return { isGone, canUndo }
    }),
  )
  handle('undeletePicture', z.string(), (id) => gallery.inTurn(id, () => gallery.bringBack(id)))
  handle('forgetDeletedPicture', z.string(), (id) => gallery.inTurn(id, () => gallery.dropSpares(id)))
  void gallery.dropSpares()

  askBeforeClosing(window, {
    hasWorkToLose: () => gallery.unstoredCount > 0,
    mayLoseIt: () =>
      confirm(window, {
        message: 'Close, and lose what the gallery could not store?',
        detail: 'Export the pictures that are marked “Not stored” to keep them.',
        verb: 'Close Anyway',
      }),
  })
}

const mayDeleteForGood = (window: BrowserWindow, why: string) =>
  confirm(window, { message: 'Delete this picture for good?', detail: why, verb: 'Delete' })

async function deleteForGood(window: BrowserWindow, folder: string): Promise<boolean> {
  if (!(await mayDeleteForGood(window, 'It could not be moved to the trash.'))) return false
  await rm(folder, { recursive: true, force: true }).catch((error: unknown) => {
    throw fileError(folder, 'cannot be deleted', error)
  })
  return true
}
