import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { REQUEST_CHANNEL, SERVICE_PORT, type DesktopBridge, type PreloadRequests } from '../core/desktop-api'

const FILE_DROPPED: keyof PreloadRequests = 'fileDropped'

const bridge: DesktopBridge = {
  async request(name, ...payload) {
    if ((name as string) === FILE_DROPPED) return { ok: false, message: 'The window cannot name a path.' }
    return ipcRenderer.invoke(REQUEST_CHANNEL, name, ...payload)
  },
  on(name, listener) {
    const forward = (_event: unknown, payload: Parameters<typeof listener>[0]) => listener(payload)
    ipcRenderer.on(name, forward)
    return () => void ipcRenderer.off(name, forward)
  },
  // Only a file that the user dropped or picked has a path; one that a script made has none.
  dropFile: (file) => ipcRenderer.invoke(REQUEST_CHANNEL, FILE_DROPPED, webUtils.getPathForFile(file)),
}

// A port cannot cross the bridge, but it can be posted to the page.
ipcRenderer.on(SERVICE_PORT, ({ ports }) => postMessage(SERVICE_PORT, { transfer: ports as Transferable[] }))

contextBridge.exposeInMainWorld('desktop', bridge)
