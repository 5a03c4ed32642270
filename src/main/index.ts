import { join } from 'node:path'
import { app } from 'electron'
import { GalleryStore } from '../node/gallery-store'
import { SettingsFile } from '../node/settings-file'
import { declareAppProtocol, serveAppProtocol } from './app-protocol'
import { serveDataFiles } from './data-files'
import { serveEnvironment } from './environment'
import { serveGallery } from './gallery'
import { serveLiveView } from './live-view'
import { serveMenu } from './menu'
import { serveProjectFiles } from './project-files'
import { serveReceivedText } from './received-text'
import { serveRendering } from './rendering'
import { createUtilityPool } from './tracer-pool'
import { createWindow, loadPage } from './window'

// Without this there is no WebGL on a machine with no GPU.
app.commandLine.appendSwitch('enable-unsafe-swiftshader')
declareAppProtocol()

async function start(): Promise<void> {
  const userData = app.getPath('userData')
  const settings = await SettingsFile.open(join(userData, 'settings.json'))
  const gallery = new GalleryStore(join(userData, 'gallery'))
  serveAppProtocol(gallery)

  const window = createWindow(settings)
  const pool = createUtilityPool()
  serveMenu(window)
  serveEnvironment(window)
  serveReceivedText()
  serveProjectFiles(window, settings)
  serveDataFiles(window)
  serveGallery(window, gallery)
  serveRendering(window, pool, gallery)
  serveLiveView(window, pool)

  app.once('will-quit', (event) => {
    event.preventDefault()
    pool.close()
    void settings.written.then(() => app.exit())
  })
  await loadPage(window)
}

void app.whenReady().then(start)
