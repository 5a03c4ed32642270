import { join } from 'node:path'
import { app, BrowserWindow } from 'electron'

// Without this there is no WebGL on a machine with no GPU.
app.commandLine.appendSwitch('enable-unsafe-swiftshader')

void app.whenReady().then(() => {
  const preload = join(import.meta.dirname, '../preload/index.cjs')
  const window = new BrowserWindow({ width: 1280, height: 720, webPreferences: { preload } })
  return window.loadFile(join(import.meta.dirname, '../renderer/index.html'))
})
