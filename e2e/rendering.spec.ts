import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { NEW_SCENE } from '../src/core/scene/defaults'
import type { RenderSettings, Scene } from '../src/core/scene/types'
import { expect, sharedApp, test } from './support'
import { galleryImages, pixelsOf, readPng, renderButton, renderOnCommandLine, samePixels } from './support/pictures'

const sceneWith = (render: Partial<RenderSettings>): Scene => ({
  ...NEW_SCENE,
  render: { ...NEW_SCENE.render, ...render },
  materials: [...NEW_SCENE.materials, { id: 'Glass', type: 'glass', ior: 1.5, fresnel: 'exact' }],
  spheres: [...NEW_SCENE.spheres, { center: [0, 1, 0], radius: 1, material: 'Glass' }],
})
const ENDLESS = sceneWith({ width: 320, height: 180, samples: 2 ** 20 })

const app = sharedApp({ scene: ENDLESS })
const progressBar = () => app.page.getByRole('progressbar', { name: 'Tracing' })
const storedEntries = () => readdirSync(join(app.userData, 'gallery')).map((id) => join(app.userData, 'gallery', id))

const tracers = () =>
  app.electron.evaluate(({ app: electron }) =>
    electron
      .getAppMetrics()
      .filter(({ type, name }) => type === 'Utility' && name?.includes('tracer'))
      .map(({ pid, name, cpu }) => ({ pid, name, cpuSeconds: cpu.cumulativeCPUUsage! })),
  )

/** Busy tracers use processor time in every interval, however loaded the machine is. */
async function tracersAreIdle(): Promise<boolean> {
  const used = async () => (await tracers()).reduce((sum, { cpuSeconds }) => sum + cpuSeconds, 0)
  const before = await used()
  await app.page.waitForTimeout(500)
  return (await used()) === before
}

async function render(scene: Scene): Promise<string> {
  const path = await app.openScene(scene)
  const before = await galleryImages(app).count()
  await renderButton(app).click()
  await expect(galleryImages(app)).toHaveCount(before + 1)
  return path
}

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
  await expect(renderButton(app)).toBeDisabled()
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
  const render = await renderButton(app).elementHandle()
  await app.page.evaluate((button) => {
    for (let round = 0; round < 3; round++) {
      ;(button as HTMLElement).click()
      const isMac = navigator.platform.startsWith('Mac')
      document.body.dispatchEvent(
        new KeyboardEvent('keydown', { key: '.', ctrlKey: !isMac, metaKey: isMac, bubbles: true }),
      )
    }
  }, render)
  await expect(renderButton(app)).toBeEnabled()
  await expect(progressBar()).toBeHidden()
  await expect.poll(tracersAreIdle).toBe(true)
  expect(await tracers()).toHaveLength(availableParallelism())
  await expect(galleryImages(app)).toHaveCount(0)
})

test('the overlay, the full-size view and the exported file hold the pixels of the command line', async () => {
  const path = await render(sceneWith({ width: 800, height: 200, samples: 2 }))
  const expected = renderOnCommandLine(path)
  expect(samePixels(await pixelsOf(app.page.locator('.render-picture canvas')), expected)).toBe(true)
  expect(await pixelsOf(galleryImages(app)).then(({ width, height }) => [width, height])).toEqual([640, 160])
  expect(readFileSync(join(storedEntries()[0], 'scene.orbray'), 'utf8')).toBe(readFileSync(path, 'utf8'))

  await galleryImages(app).click()
  const viewer = app.page.getByRole('dialog')
  expect(samePixels(await pixelsOf(viewer.locator('img')), expected)).toBe(true)

  await app.answer('save', join(app.folder, 'exported'))
  await viewer.getByRole('button', { name: 'Export PNG' }).click()
  await expect.poll(() => existsSync(join(app.folder, 'exported.png'))).toBe(true)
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

test('Delete asks first, and removes the picture from the disk', async () => {
  await render(sceneWith({ width: 32, height: 32, samples: 1 }))
  await app.takeDialogs()
  const deleteNewest = () => app.page.getByRole('button', { name: 'Delete picture' }).first().click()
  await deleteNewest()
  await expect.poll(async () => (await app.takeDialogs()).map(({ kind }) => kind)).toEqual(['question'])
  expect(storedEntries()).toHaveLength(3)

  await app.answer('question', 'Delete')
  await deleteNewest()
  await expect(galleryImages(app)).toHaveCount(2)
  expect(storedEntries()).toHaveLength(2)
  expect((await pixelsOf(galleryImages(app).first())).width).toBe(320)
})

test('closing in a long render asks first and leaves no process', async () => {
  await app.openScene(ENDLESS)
  await renderButton(app).click()
  await expect(app.page.getByText(/ left/)).toBeVisible()
  const pids = (await tracers()).map(({ pid }) => pid)
  await app.takeDialogs()
  await app.electron.evaluate(() => {
    const { now } = Date
    Date.now = () => now() + 3_600_000
  })
  await app.closeWindow()
  await expect.poll(async () => (await app.takeDialogs()).at(0)?.message).toBe('Stop the render and close?')
  await expect(progressBar()).toBeVisible()
  await app.answer('question', 'Stop and Close')
  await Promise.all([app.electron.waitForEvent('close'), app.closeWindow()])
  await expect.poll(() => pids.filter(isRunning)).toEqual([])
})

test('after a restart, a damaged entry costs that entry alone', async () => {
  const older = storedEntries().find((entry) => readPng(join(entry, 'picture.png')).width === 800)!
  writeFileSync(join(older, 'entry.json'), '{ "format": "orbray-gal')
  await app.launch()
  await expect(galleryImages(app)).toHaveCount(1)
  expect((await pixelsOf(galleryImages(app))).width).toBe(320)
  await expect(app.page.getByText(/One gallery picture cannot be shown.*entry\.json: line 1/).first()).toBeVisible()
})

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}
