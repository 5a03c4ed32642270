import { join } from 'node:path'
import { app } from 'electron'
import { AutosaveStore } from '../node/autosave-store'
import { GalleryStore } from '../node/gallery-store'
import { PictureCache } from '../node/images/picture-cache'
import { RenderJournal } from '../node/render-journal'
import { SettingsFile } from '../node/settings-file'
import { declareAppProtocol, serveAppProtocol } from './app-protocol'
import { serveAutosave } from './autosave'
import { closeOnSignals } from './close-guard'
import { reloadAfterCrashes } from './crash-recovery'
import { serveDataFiles } from './data-files'
import { serveEnvironment } from './environment'
import { serveGallery } from './gallery'
import { Darkroom } from './gallery-darkroom'
import { claimUserData } from './launch'
import { serveLiveView } from './live-view'
import { serveMenu } from './menu'
import { serveProjectFiles } from './project-files'
import { serveReceivedText } from './received-text'
import { serveRendering } from './rendering'
import { createUtilityPool } from './tracer-pool'
import { createWindow, cutOffNetwork, loadPage } from './window'

// Without this there is no WebGL on a machine with no GPU.
app.commandLine.appendSwitch('enable-unsafe-swiftshader')
cutOffNetwork()
declareAppProtocol()

async function start(): Promise<void> {
  const userData = app.getPath('userData')
  const settings = await SettingsFile.open(join(userData, 'settings.json'))
  const gallery = new GalleryStore(join(userData, 'gallery'))
  const autosaves = new AutosaveStore(join(userData, 'autosave'))
  serveAppProtocol(gallery)

  const window = createWindow(settings)
  const pool = createUtilityPool()
  closeOnSignals(window)
  reloadAfterCrashes(window)
  serveMenu(window)
  serveEnvironment(window)
  serveReceivedText(window)
  serveProjectFiles(window, settings, serveAutosave(window, autosaves))
  serveDataFiles(window)
  const denoised = new PictureCache(join(userData, 'denoised-cache'))
  const darkroom = new Darkroom(pool, gallery, denoised)
  const journal = new RenderJournal(join(userData, 'render-queue'))
  serveGallery(window, gallery, darkroom)
  const suspendRenders = serveRendering(window, { pool, gallery, darkroom, journal })
  serveLiveView(window, pool)

  app.once('will-quit', (event) => {
    event.preventDefault()
    // An export may need the tracers, and is finished with no window. Other work on a picture is given up.
    const tracersClosed = darkroom.exported.then(() => pool.close())
    const picturesSafe = Promise.all([suspendRenders(), tracersClosed, gallery.settled]).then(() =>
      Promise.all([denoised.clear(), gallery.dropSpares()]),
    )
    void Promise.all([settings.written, autosaves.settled, picturesSafe]).then(() => app.exit())
  })
  await loadPage(window)
}

if (claimUserData()) void app.whenReady().then(start)
else app.exit()
