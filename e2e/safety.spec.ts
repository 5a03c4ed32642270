import { execFile, execFileSync } from 'node:child_process'
import {
  chmodSync,
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import { parseScene } from '../src/core/project/parse'
import { serializeScene } from '../src/core/project/serialize'
import { NEW_SCENE } from '../src/core/scene/defaults'
import type { Scene } from '../src/core/scene/types'
import { expect, PROJECT, sharedApp, test } from './support'
import { leaveLongRender, queuedJobs, sceneWith } from './support/gallery'
import { renderButton } from './support/pictures'
import { familyOf, isRunning } from './support/processes'

test.skip(process.platform !== 'linux', "needs Linux's /proc and prlimit")
test.describe.configure({ mode: 'serial' })

const ENDLESS = sceneWith({ width: 64, height: 64, samples: 2 ** 20 })
const NOBODY = 65534

const app = sharedApp({ scene: NEW_SCENE })
const inFolder = (...names: string[]) => join(app.folder, ...names)
const sceneIn = (path: string) => parseScene(readFileSync(path, 'utf8')).scene
const litterIn = (folder: string) => readdirSync(folder).filter((name) => name.endsWith('.partial'))
const notice = (text: string) => app.page.getByRole('listitem').filter({ hasText: text })
const press = (text: string, name: string) => notice(text).getByRole('button', { name }).press('Enter')
const expectTitle = (title: string) => expect.poll(() => app.title()).toBe(`${title} — Orbray`)
const mainPid = () => app.electron.process().pid!

const withSphere = (name: string): Scene => ({ ...NEW_SCENE, spheres: [{ ...NEW_SCENE.spheres[0], name }] })
const expectSphere = (name: string) => expect(app.page.getByText(name, { exact: true }).first()).toBeVisible()

function autosaves(): string[] {
  const folder = join(app.userData, 'autosave')
  return (existsSync(folder) ? readdirSync(folder) : [])
    .map((id) => join(folder, id, 'scene.orbray'))
    .filter(existsSync)
}

async function addSphere(): Promise<void> {
  await app.page.getByRole('button', { name: 'Add sphere' }).press('Enter')
  await expect.poll(() => app.title()).toMatch(/^• /)
}

const expectAutosaved = (...counts: number[]) =>
  // An autosave may go between being listed and being read.
  expect(() => expect(autosaves().map((path) => sceneIn(path).spheres.length)).toEqual(counts)).toPass({
    timeout: 20_000,
  })

/** Signals the main process alone, and expects all the others to follow it. */
async function endApp(signal: NodeJS.Signals): Promise<void> {
  const family = familyOf(mainPid())
  expect(family.length).toBeGreaterThan(3)
  const closed = app.electron.waitForEvent('close')
  process.kill(mainPid(), signal)
  await closed
  await expect.poll(() => family.filter(isRunning)).toEqual([])
}

test.beforeEach(() => app.takeDialogs())

test('a file that another program changes is reloaded, however it is written, and Undo goes back', async () => {
  const path = await app.openScene(withSphere('First'))
  app.writeScene(withSphere('In place'), path)
  await expectSphere('In place')
  renameSync(path, `${path}~`)
  renameSync(app.writeScene(withSphere('By rename'), `${path}.new`), path)
  await expectSphere('By rename')

  const text = serializeScene(withSphere('In halves'))
  writeFileSync(path, text.slice(0, 200))
  await expect(notice('cannot be reloaded')).toContainText(`${path}: line`)
  await expectSphere('By rename')
  writeFileSync(path, text.slice(200), { flag: 'a' })
  await expectSphere('In halves')
  await expect(notice('cannot be reloaded')).toBeHidden()
  await expectTitle(basename(path))

  await app.clickMenu('Undo')
  await expectSphere('First')
  await expectTitle(`• ${basename(path)}`)
})

test('with unsaved edits it is not reloaded, and Save asks before it replaces it', async () => {
  const path = await app.openScene(NEW_SCENE)
  await addSphere()
  app.writeScene(withSphere('Theirs'), path)
  await expect(notice('It was not reloaded')).toBeVisible()
  await app.takeDialogs()
  await app.clickMenu('Save')
  await expect.poll(async () => (await app.takeDialogs()).at(0)?.message).toContain('Another program has changed')
  expect(sceneIn(path)).toEqual(withSphere('Theirs'))

  await app.answer('question', 'Replace')
  await app.clickMenu('Save')
  await expectTitle(basename(path))
  expect(sceneIn(path).spheres).toHaveLength(2)
  await expectAutosaved()
})

test('a full disk and a read-only folder give a message, and leave the old file and the edits', async () => {
  // The limit holds for Chromium's shared memory too, so it must be above that, and the scene above the limit.
  const LIMIT = 8e6
  const bulk = { ...NEW_SCENE.spheres[0], name: 'x'.repeat(1000), hidden: true }
  const scene = { ...NEW_SCENE, spheres: [...NEW_SCENE.spheres, ...Array(LIMIT / 1000).fill(bulk)] }
  const path = await app.openScene(scene)
  const before = readFileSync(path)
  const limitFileSize = (bytes: number | string) => execFileSync('prlimit', [`--pid=${mainPid()}`, `--fsize=${bytes}:`])
  const expectRefusal = async (cause: string) => {
    await app.clickMenu('Save')
    await press(`${path}: cannot be written: ${cause}`, 'Dismiss')
    expect(readFileSync(path).equals(before)).toBe(true)
    expect(litterIn(app.folder)).toEqual([])
    await expectTitle(`• ${basename(path)}`)
  }

  // With its signal ignored, the limit acts as a full disk does: a write is cut short, and the next one fails.
  await app.electron.evaluate(() => void process.on('SIGXFSZ', () => {}))
  limitFileSize(LIMIT)
  await addSphere()
  await expectRefusal('file too large')
  await expect(notice('not being autosaved')).toBeVisible()
  limitFileSize('unlimited')
  await addSphere()
  await expectAutosaved(scene.spheres.length + 2)
  await expect(notice('not being autosaved')).toBeHidden()

  // Permissions do not hold for root.
  const actAs = async (user: number) =>
    process.getuid!() === 0 && app.electron.evaluate((_, id) => process.seteuid!(id), user)
  chmodSync(app.folder, 0o555)
  await actAs(NOBODY)
  await expectRefusal('permission denied').finally(() => chmodSync(app.folder, 0o755))
  await actAs(0)
})

test('a tracer that keeps dying ends the render with a message', async () => {
  await app.openScene(ENDLESS)
  await renderButton(app).click()
  await expect.poll(() => queuedJobs(app)).toHaveLength(1)
  await app.electron.evaluate(({ app: electron }) => {
    globalThis.killer = setInterval(() => {
      for (const { pid, name } of electron.getAppMetrics()) {
        try {
          if (name?.includes('tracer')) process.kill(pid, 'SIGKILL')
        } catch {
          // It has gone already.
        }
      }
    }, 5)
  })
  await expect.poll(() => queuedJobs(app)).toEqual([])
  await app.electron.evaluate(() => clearInterval(killer))
  await press('The tracer process keeps stopping', 'Dismiss')
  await expect(app.page.getByRole('progressbar', { name: 'Tracing' })).toBeHidden()
})

test('closing asks about a long render whose checkpoints the disk refuses', async () => {
  await app.quit()
  await leaveLongRender(app, ENDLESS, 31)
  await app.launch()
  await expect(app.page.getByRole('button', { name: 'Stop', exact: true })).toBeEnabled()
  const checkpoint = join(queuedJobs(app)[0], 'checkpoint.film')
  rmSync(checkpoint)
  mkdirSync(checkpoint)
  // Until a checkpoint has failed, closing would succeed.
  await app.electron.evaluate(({ BrowserWindow }) => {
    BrowserWindow.getAllWindows()[0].on('close', (globalThis.holdOpen = (event) => event.preventDefault()))
  })
  await expect
    .poll(() => app.closeWindow().then(() => app.takeDialogs()), { timeout: 40_000 })
    .toMatchObject([{ message: 'Stop the render and close?', detail: expect.stringContaining('it is not a file') }])
  await app.electron.evaluate(({ BrowserWindow }) => void BrowserWindow.getAllWindows()[0].off('close', holdOpen))
  await app.answer('question', 'Throw Away')
  await app.clickMenu('Cancel Render')
  await expect.poll(() => queuedJobs(app)).toEqual([])
  await app.takeDialogs()
})

test('a second launch hands over its file, by a relative path, and leaves the render queue alone', async () => {
  mkdirSync(inFolder('elsewhere'))
  app.writeScene(NEW_SCENE, inFolder('elsewhere', 'handed é.orbray'))
  // A launch that read the queue would clear this away.
  const jobBeingAdded = join(app.userData, 'render-queue', 'being-added')
  mkdirSync(jobBeingAdded)
  const args = [PROJECT, 'handed é.orbray', `--user-data-dir=${app.userData}`, '--no-sandbox']
  await promisify(execFile)(process.env.ELECTRON_EXEC_PATH!, args, { cwd: inFolder('elsewhere') })
  await expectTitle('handed é.orbray')
  expect(existsSync(jobBeingAdded)).toBe(true)

  const path = app.writeScene(NEW_SCENE)
  await app.electron.evaluate((electron, file) => electron.app.emit('open-file', { preventDefault() {} }, file), path)
  await expectTitle(basename(path))
})

test('edits and their sky outlast kill -9 in mid-save and mid-render, a launch with a file, and SIGTERM', async () => {
  copyFileSync(join(PROJECT, 'src/testing/skies/runs.hdr'), inFolder('sky.hdr'))
  const path = await app.openScene({
    ...NEW_SCENE,
    render: ENDLESS.render,
    sky: { type: 'image', path: 'sky.hdr', rotation: 0, strength: 1 },
  })
  const before = readFileSync(path, 'utf8')
  await renderButton(app).click()
  await expect(app.page.getByText(/\d+% · .+ left/)).toBeVisible()
  await addSphere()
  await expectAutosaved(2)
  // The disk takes an hour over this save. The timer keeps the open file from the garbage collector, which would warn.
  await app.electron.evaluate(async (_, file) => {
    const handle = await process.getBuiltinModule('node:fs/promises').open(file)
    Object.assign(Object.getPrototypeOf(handle), { sync: () => new Promise((done) => setTimeout(done, 3600_000)) })
    await handle.close()
  }, path)
  await app.clickMenu('Save')
  await expect.poll(() => litterIn(app.folder)).toHaveLength(1)
  await endApp('SIGKILL')
  expect(readFileSync(path, 'utf8')).toBe(before)
  // A render that goes on would let the window use the image anyway.
  renameSync(join(app.userData, 'render-queue'), inFolder('old-queue'))

  rmSync(inFolder('sky.hdr'))

  await app.launch({ scene: withSphere('Other') })
  await expectSphere('Other')
  await press(`Unsaved changes to “${basename(path)}”`, 'Restore')
  await expectTitle(`• ${basename(path)}`)
  await renderButton(app).click()
  await expect(app.page.getByText(/\d+% · .+ left/)).toBeVisible()
  await app.clickMenu('Cancel Render')
  await addSphere()
  await expectAutosaved(3)
  await endApp('SIGTERM')

  await app.launch()
  await press(`Unsaved changes to “${basename(path)}”`, 'Restore')
  await expectTitle(`• ${basename(path)}`)
  await app.clickMenu('Save')
  await expectTitle(basename(path))
  expect(sceneIn(path)).toMatchObject({
    spheres: { length: 3 },
    sky: { path: expect.stringMatching(/^sky-\w{8}\.hdr$/) },
  })
  expect(readFileSync(inFolder(sceneIn(path).sky.path))).toEqual(
    readFileSync(join(PROJECT, 'src/testing/skies/runs.hdr')),
  )
  expect(await app.takeDialogs()).toEqual([])
  expect(litterIn(app.folder)).toEqual([])
  await expectAutosaved()
})

test('a crashed window comes back with its offers, which stay until they are answered', async () => {
  // Playwright does not follow a page through a crash, so the new one is reached by way of the main process.
  const inPage = (script: string) =>
    app.electron.evaluate(({ webContents }, code) => webContents.getAllWebContents()[0].executeJavaScript(code), script)
  const pagePid = () => app.electron.evaluate(({ webContents }) => webContents.getAllWebContents()[0].getOSProcessId())
  const path = await app.openScene(NEW_SCENE)
  await addSphere()
  await expectAutosaved(2)
  cpSync(join(PROJECT, 'src/testing/frozen/autosave-1'), join(app.userData, 'autosave', 'frozen'), { recursive: true })
  process.kill(await pagePid(), 'SIGKILL')
  await expectTitle(basename(path))
  const restore = `[...document.querySelectorAll('.toast')].find((offer) => offer.innerText.includes('${basename(path)}'))
    ?.querySelector('.primary')?.dispatchEvent(new MouseEvent('click', { bubbles: true }))`
  await expect.poll(() => inPage(restore)).toBe(true)
  await expectTitle(`• ${basename(path)}`)
  await expect.poll(() => inPage(`document.body.innerText.includes('changes to “${basename(path)}”')`)).toBe(false)

  // Don't Save lets go of the restored edits, and of no others.
  await app.restart()
  expect(autosaves()).toEqual([join(app.userData, 'autosave', 'frozen', 'scene.orbray')])
  await app.answer('question', 'Discard')
  await press('Unsaved changes to “Every field.orbray”', 'Discard')
  await expectAutosaved()
  await expect(notice('Unsaved changes')).toBeHidden()
})
