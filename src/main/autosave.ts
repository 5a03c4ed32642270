import { randomUUID } from 'node:crypto'
import type { BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import type { DocumentStatus } from '../core/desktop-api'
import { InputError, messageOf } from '../core/input-error'
import type { Autosave, AutosaveStore } from '../node/autosave-store'
import { wasClosedBySignal } from './close-guard'
import { confirm } from './dialogs'
import { grant, grantedPath } from './file-grants'
import { allowImage, allowImagesNamedIn, isImageAllowed } from './image-grants'
import { handle } from './ipc'
import { takeText } from './received-text'

/**
 * Keeps the open document's unsaved edits, and offers back those of earlier windows. An autosave goes only when the
 * user has saved its edits or let go of them. Returns a function that is to hear of each change of the document.
 */
export function serveAutosave(window: BrowserWindow, store: AutosaveStore): (status: DocumentStatus) => void {
  let document: DocumentStatus | undefined
  /** The open document's autosave, once it has one. */
  let current: string | undefined
  let offers: Autosave[] = []

  const dropCurrent = () => {
    if (current) store.remove(current).catch((error: unknown) => console.warn(messageOf(error)))
    current = undefined
  }
  const offered = (id: string) => {
    const found = offers.find((offer) => offer.id === id)
    if (!found) throw new InputError('There is no such autosave.')
    return found
  }

  handle('autosave', z.object({ text: z.string(), images: z.array(z.string()) }), async ({ text, images }) => {
    const scene = takeText(text)
    if (!document?.unsaved) return
    const { name, file, stamp } = document
    const origin = { name, file: file === null ? null : { path: grantedPath(file, 'write'), stamp } }
    await store.write((current ??= randomUUID()), origin, scene, images.filter(isImageAllowed))
  })
  handle('listAutosaves', z.undefined(), async () => {
    offers = (await store.list()).filter(({ id }) => id !== current)
    return offers.map(({ id, name, savedAt }) => ({ id, name, savedAt }))
  })
  handle('readAutosave', z.string(), async (id) => {
    const { file } = offered(id)
    const [{ text, images }, location] = [await store.read(offered(id)), store.scenePath(id)]
    allowImagesNamedIn(text, location)
    images.forEach(allowImage)
    return { text, images, location, file: file && grant(file.path), stamp: file?.stamp ?? null }
  })
  handle('adoptAutosave', z.string(), (id) => {
    const adopted = offered(id)
    offers = offers.filter((offer) => offer !== adopted)
    dropCurrent()
    current = id
  })
  handle('discardAutosave', z.string(), async (id) => {
    const message = `Discard the unsaved changes to “${offered(id).name}”?`
    const agreed = await confirm(window, { message, detail: 'This cannot be undone.', verb: 'Discard' })
    if (agreed) await store.remove(id)
    return agreed
  })

  window.webContents.on('render-process-gone', () => (current = document = undefined))
  window.on('closed', () => wasClosedBySignal() || dropCurrent())
  return (status) => {
    document = status
    if (!status.unsaved) dropCurrent()
  }
}
