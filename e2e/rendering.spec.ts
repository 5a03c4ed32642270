import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { samplesOf } from '../src/core/render/film'
import { readFilmFile } from '../src/node/film-file'
import { expect, sharedApp, test } from './support'
import {
  addSamples,
  exportAs,
  leaveLongRender,
  queuedJobs,
  render,
  sceneWith,
  storedEntries,
  storeOf,
} from './support/gallery'
import { galleryImages, pixelsOf, readPng, renderButton, renderOnCommandLine, samePixels } from './support/pictures'
import { isRunning } from './support/processes'
import { areTracersIdle, servicePid, tracersOf } from './support/tracers'

const ENDLESS = sceneWith({ width: 320, height: 180, samples: 2 ** 20 })

const app = sharedApp({ scene: ENDLESS })
const progressBar = () => app.page.getByRole('progressbar', { name: 'Tracing' })

const tracers = () => tracersOf(app)
const tracersAreIdle = () => areTracersIdle(app)

test.describe.configure({ mode: 'serial' })

test('one named tracer process per core is waiting before the first render', async () => {
  const names = Array.from({ length: availableParallelism() }, (_, index) => `Orbray tracer ${index + 1}`)
  await expect.poll(async () => new Set((await tracers()).map(({ name }) => name))).toEqual(new Set(names))
})

test('a render shows its picture and time left, lets editing go on, and stops on Cancel', async () => {
  const pids = (await tracers()).map(({ pid }) => pid)
  await renderButton(app).click()
  await expect(progressBar()).toBeVisible()
  await expect(app.page.getByText(/\d+% · .+ left/)).toBeVisible()
  const isPainted = async () =>
    (await pixelsOf(app.page.locator('.render-picture canvas'))).data.every((byte, at) => at % 4 < 3 || byte === 255)
  await expect.poll(isPainted).toBe(true)
  expect(await tracersAreIdle()).toBe(false)

  await app.page.getByRole('button', { name: 'Add sphere' }).click()
  await expect(app.page.getByRole('button', { name: 'Enlarge' })).toBeVisible()
  expect((await app.readScene()).spheres).toHaveLength(3)

  await app.page.getByRole('button', { name: 'Cancel' }).click()
  await expect(progressBar()).toBeHidden()
  await expect.poll(tracersAreIdle).toBe(true)
  await expect(galleryImages(app)).toHaveCount(0)
  expect((await tracers()).map(({ pid }) => pid)).toEqual(pids)
})

test('Render and Cancel in one tick leave nothing busy', async () => {
  const handle = await renderButton(app).elementHandle()
  await app.page.evaluate((button) => {
    for (let round = 0; round < 3; round++) {
      ;(button as HTMLElement).click()
      const isMac = navigator.platform.startsWith('Mac')
      document.body.dispatchEvent(
        new KeyboardEvent('keydown', { key: '.', ctrlKey: !isMac, metaKey: isMac, bubbles: true }),
      )
    }
  }, handle)
  await expect(progressBar()).toBeHidden()
  await expect.poll(tracersAreIdle).toBe(true)
  expect(await tracers()).toHaveLength(availableParallelism())
  await expect(galleryImages(app)).toHaveCount(0)
})

test('the overlay, the full-size view and the exported file hold the pixels of the command line', async () => {
  const path = await render(app, sceneWith({ width: 800, height: 200, samples: 2 }))
  const expected = renderOnCommandLine(path)
  expect(samePixels(await pixelsOf(app.page.locator('.render-picture canvas')), expected)).toBe(true)
  expect(await pixelsOf(galleryImages(app)).then(({ width, height }) => [width, height])).toEqual([400, 100])
  expect(await storeOf(app).readScene((await storedEntries(app))[0].id)).toBe(readFileSync(path, 'utf8'))

  await galleryImages(app).click()
  const viewer = app.page.locator('.viewer')
  expect(samePixels(await pixelsOf(viewer.locator('img')), expected)).toBe(true)

  await viewer.getByRole('button', { name: 'Export…' }).click()
  await exportAs(app, 'PNG', join(app.folder, 'exported'))
  expect(samePixels(readPng(join(app.folder, 'exported.png')), expected)).toBe(true)
  await viewer.getByRole('button', { name: 'Close' }).click()
})

test('killing the tracers in mid-render changes no pixel', async () => {
  const path = await app.openScene(sceneWith({ width: 320, height: 180, samples: 256 }))
  const victims = await tracers()
  await renderButton(app).click()
  await app.page
    .getByText(/^\d+%|^Finish/)
    .first()
    .waitFor()
  for (const { pid } of victims) process.kill(pid, 'SIGKILL')
  await expect(galleryImages(app)).toHaveCount(2, { timeout: 60_000 })
  expect(samePixels(await pixelsOf(galleryImages(app).first()), renderOnCommandLine(path))).toBe(true)
})

test('a new service takes up the live view, and the scene with its later edits', async () => {
  await app.openScene(sceneWith({ width: 60, height: 40, samples: 4 }))
  await app.page.getByRole('button', { name: 'Live View' }).click()
  await expect(app.page.locator('[data-picture=done]')).toBeVisible()
  process.kill((await servicePid(app))!, 'SIGKILL')
  await app.page.getByRole('button', { name: 'Add sphere' }).click()
  await expect(app.page.locator('[data-picture=done]')).toBeVisible()
  await app.page.getByRole('button', { name: 'Live View' }).click()
  await renderButton(app).click()
  await expect(galleryImages(app)).toHaveCount(3)
  const expected = renderOnCommandLine(app.writeScene(await app.readScene()))
  expect(samePixels(await pixelsOf(galleryImages(app).first()), expected)).toBe(true)
})

test('renders queue with the scene that they had, keep the machine awake, and tell of a long one', async () => {
  await app.quit()
  await leaveLongRender(app, ENDLESS)
  await leaveLongRender(app, sceneWith({ width: 10, height: 10 }))
  await app.launch()
  await app.electron.evaluate(({ BrowserWindow, Notification, powerSaveBlocker }) => {
    const seen = { bar: -1, notifications: [] as string[] }
    const [window] = BrowserWindow.getAllWindows()
    window.setProgressBar = (fraction) => void (seen.bar = fraction)
    window.isFocused = () => false
    Notification.prototype.show = function () {
      seen.notifications.push(this.title)
      globalThis.shown = new WeakRef(this)
    }
    globalThis.lookAtDesktop = () => ({ ...seen, isAwake: [0, 1, 2, 3].some((id) => powerSaveBlocker.isStarted(id)) })
  })
  const seen = () => app.electron.evaluate(() => lookAtDesktop())
  const waiting = app.page.getByRole('list', { name: 'Waiting' }).getByRole('listitem')
  for (const scene of [sceneWith({ width: 20, height: 20 }), sceneWith({ width: 30, height: 30 })]) {
    await app.openScene(scene)
    await renderButton(app).click()
  }
  await app.page.getByRole('button', { name: 'Add sphere' }).click()
  await expect(waiting).toHaveCount(3)
  await waiting.nth(1).getByRole('button').click()
  await expect(waiting).toHaveText([/10 × 10/, /30 × 30/])
  await expect.poll(async () => (await seen()).bar).toBeGreaterThan(0)
  expect((await seen()).isAwake).toBe(true)

  await app.takeDialogs()
  await app.clickMenu('Cancel Render')
  await expect.poll(async () => (await app.takeDialogs()).at(0)?.message).toMatch(/^Throw away .* of rendering/)
  await expect(waiting).toHaveCount(2)
  await app.answer('question', 'Throw Away')
  await app.clickMenu('Cancel Render')
  await expect(galleryImages(app)).toHaveCount(5)
  const [{ id, width }] = await storedEntries(app)
  expect(width).toBe(30)
  expect(JSON.parse(await storeOf(app).readScene(id)).spheres).toHaveLength(ENDLESS.spheres.length)
  expect(await seen()).toMatchObject({ bar: -1, isAwake: false, notifications: ['“Long” is finished'] })
  const isHeld = await app.electron.evaluate(() => {
    process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc')
    process.getBuiltinModule('node:vm').runInNewContext('gc')()
    return shown.deref() !== undefined
  })
  expect(isHeld).toBe(true)
  expect(queuedJobs(app)).toEqual([])
})

test('a render outlasts kill -9 of the service and of the app, a quit and Stop, and goes on to the pixels of an unbroken one', async () => {
  const size = { width: 100, height: 60 }
  await app.openScene(sceneWith({ ...size, samples: 2 ** 20 }))
  await renderButton(app).click()
  await expect.poll(() => queuedJobs(app)).toHaveLength(1)
  const checkpoint = join(queuedJobs(app)[0], 'checkpoint.film')
  const samplesKept = async () => samplesOf((await readFilmFile(checkpoint)).film)
  const endApp = async (end: () => Promise<unknown>) => {
    const pids = [...(await tracers()).map(({ pid }) => pid), (await servicePid(app))!]
    await Promise.all([app.electron.waitForEvent('close'), end()])
    await expect.poll(() => pids.filter(isRunning)).toEqual([])
  }
  const goOn = async () => {
    await app.launch()
    await expect(app.page.getByRole('button', { name: 'Stop', exact: true })).toBeEnabled()
  }

  await expect.poll(() => existsSync(checkpoint), { timeout: 30_000 }).toBe(true)
  const oldTracers = (await tracers()).map(({ pid }) => pid)
  const beforeService = await samplesKept()
  process.kill((await servicePid(app))!, 'SIGKILL')
  await expect(app.page.getByText('Going on with 1 unfinished render').first()).toBeVisible()
  await expect.poll(() => oldTracers.filter(isRunning)).toEqual([])
  await expect.poll(samplesKept, { timeout: 30_000 }).toBeGreaterThan(beforeService)
  await endApp(async () => process.kill(app.electron.process().pid!, 'SIGKILL'))
  const afterCrash = await samplesKept()
  expect(afterCrash).toBeGreaterThan(0)
  const { fields: first } = await readFilmFile(checkpoint)

  await goOn()
  // As at a logout.
  const [main, service] = [app.electron.process().pid!, (await servicePid(app))!]
  await endApp(async () => [service, main].forEach((pid) => process.kill(pid, 'SIGTERM')))
  const afterQuit = await samplesKept()
  expect(afterQuit).toBeGreaterThanOrEqual(afterCrash)
  expect((await readFilmFile(checkpoint)).fields.seconds).toBeGreaterThan(first.seconds as number)

  await goOn()
  await app.page.getByRole('button', { name: 'Stop', exact: true }).press('Enter')
  await expect(galleryImages(app)).toHaveCount(6)
  const [stopped] = await storedEntries(app)
  expect(stopped.samples).toBeGreaterThanOrEqual(afterQuit)
  expect(stopped.targetSamples).toBe(2 ** 20)

  const samples = stopped.samples + 300
  await addSamples(app, samples)
  await expect(app.page.getByText(/^Finished/)).toBeVisible()
  const unbroken = renderOnCommandLine(app.writeScene(sceneWith({ ...size, samples })))
  expect(samePixels(readPng(storeOf(app).pathOf(stopped.id, 'picture.png')), unbroken)).toBe(true)
  expect(queuedJobs(app)).toEqual([])
})

test('after a restart, a damaged entry costs that entry alone', async () => {
  writeFileSync(storeOf(app).pathOf((await storedEntries(app))[0].id, 'entry.json'), '{ "format": "orbray-gal')
  await app.restart()
  await expect(app.page.getByText(/One gallery picture cannot be shown.*entry\.json: line 1/).first()).toBeVisible()
  await expect(galleryImages(app)).toHaveCount(5)
  expect((await pixelsOf(galleryImages(app).first())).width).toBe(30)
})
