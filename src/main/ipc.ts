import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent, type WebContents } from 'electron'
import type * as z from 'zod/mini'
import { REQUEST_CHANNEL, type Events, type PreloadRequests, type Requests, type Result } from '../core/desktop-api'
import { InputError, messageOf } from '../core/input-error'
import { checked } from '../core/rpc'

type AllRequests = Requests & PreloadRequests
type Answer<Name extends keyof AllRequests> = ReturnType<AllRequests[Name]>

const handlers = new Map<unknown, (payload: unknown) => unknown>()
let page: WebContents | undefined

/** Serves one of desktop-api.ts's requests. `serve` sees only payloads that `schema` accepts. */
export function handle<Name extends keyof AllRequests, Payload extends Parameters<AllRequests[Name]>[0]>(
  name: Name,
  schema: z.ZodMiniType<Payload>,
  serve: (payload: Payload) => Answer<Name> | Promise<Answer<Name>>,
): void {
  handlers.set(name, checked(schema, serve))
}

export function emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
  if (page && !page.isCrashed()) page.send(name, payload)
}

/** Opens the one way in. It admits only the window's top frame, and only while that shows `origin`. */
export function connectIpc(window: BrowserWindow, origin: string): void {
  page = window.webContents
  window.on('closed', () => (page = undefined))
  const isTrusted = ({ senderFrame }: IpcMainInvokeEvent) =>
    senderFrame === page?.mainFrame && senderFrame.origin === origin

  ipcMain.handle(REQUEST_CHANNEL, async (event, name: unknown, payload: unknown): Promise<Result<unknown>> => {
    const serve = handlers.get(name)
    if (!serve || !isTrusted(event)) return { ok: false, message: 'The request is not allowed.' }
    try {
      return { ok: true, value: await serve(payload) }
    } catch (error) {
      // Work that was cut short by the window closing is no fault.
      if (!(error instanceof InputError) && page) console.error(error)
      return { ok: false, message: messageOf(error) }
    }
  })
}
