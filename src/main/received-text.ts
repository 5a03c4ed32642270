import type { BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import { InputError } from '../core/input-error'
import { handle } from './ipc'

const partSchema = z.object({ text: z.uuid(), piece: z.union([z.string(), z.instanceof(Uint8Array)]) })
const texts = new Map<string, Buffer[]>()

/** Collects the long texts that the window sends piece by piece, so that neither process stalls on one message. */
export function serveReceivedText(window: BrowserWindow): void {
  handle('sendText', partSchema, ({ text, piece }) => {
    if (!texts.has(text)) texts.set(text, [])
    texts.get(text)!.push(Buffer.from(piece))
  })
  handle('dropText', z.uuid(), (text) => void texts.delete(text))
  window.webContents.on('render-process-gone', () => texts.clear())
}

/** The bytes of a text that was sent, which is then forgotten. */
export function takeText(id: string): Buffer[] {
  const chunks = texts.get(id)
  if (!chunks) throw new InputError('The window has sent no such text.')
  texts.delete(id)
  return chunks
}
