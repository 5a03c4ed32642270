import { execFile } from 'node:child_process'
import { readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { Locator } from '@playwright/test'
import { PNG } from 'pngjs'
import type { Scene } from '../src/core/scene/types'
import { expect, PROJECT, sharedApp, test } from './support'
import {
  addSamples,
  enter,
  exportAs,
  queuedJobs,
  render,
  sceneWith,
  startExport,
  storedEntries,
  storeOf,
  viewNewest,
} from './support/gallery'
import {
  galleryImages,
  pixelsOf,
  readPng,
  renderButton,
  renderOnCommandLine,
  runCommandLine,
  samePixels,
} from './support/pictures'
import { familyOf, isRunning } from './support/processes'
import { tracersOf } from './support/tracers'

const SIZE = { width: 96, height: 70, samples: 4 }
const FINISH = { exposure: -1, viewTransform: 'filmic', denoise: true } as const
const FINISHED = sceneWith(SIZE, FINISH)

const app = sharedApp({ scene: sceneWith(SIZE) })
const inFolder = (name: string) => join(app.folder, name)
const button = (name: string) => app.page.getByRole('button', { name, exact: true })

async function expectPixelsOf(scene: Scene, image: Locator): Promise<void> {
  const expected = renderOnCommandLine(app.writeScene(scene, inFolder('expected.orbray')))
  // A picture that is replaced while it is being decoded fails to decode.
  await expect(async () => expect(samePixels(await pixelsOf(image), expected)).toBe(true)).toPass({ timeout: 20_000 })
}

async function dismissNotices(): Promise<void> {
  await button('Dismiss').evaluateAll((all: HTMLElement[]) => all.forEach((each) => each.click()))
}

test.describe.configure({ mode: 'serial' })
test.beforeEach(dismissNotices)

test('the finish changes after the render, to the pixels of a render with that finish', async () => {
  await render(app, sceneWith(SIZE))
  const viewer = await viewNewest(app)
  await enter(viewer, 'Exposure', -1)
  await viewer.getByRole('radio', { name: 'Filmic' }).click()
  await viewer.getByRole('switch', { name: 'Denoise' }).click()
  await expectPixelsOf(FINISHED, viewer.locator('img'))
  await viewer.getByRole('switch', { name: 'Denoise' }).click()
  await expectPixelsOf(sceneWith(SIZE, { ...FINISH, denoise: false }), viewer.locator('img'))
  await viewer.getByRole('switch', { name: 'Denoise' }).click()
})

test('each export is the file that the command line writes', async () => {
  const scene = app.writeScene(FINISHED, inFolder('expected.orbray'))
  for (const [format, name, ...flags] of [
    ['PNG, 16-bit', 'deep.png', '--bit-depth', '16'],
    ['JPEG', 'a.jpeg'],
    ['OpenEXR', 'a.exr'],
    ['PFM', 'a.pfm'],
  ]) {
    await button('Export…').last().click()
    await exportAs(app, format, inFolder(name))
    await dismissNotices()
    runCommandLine('render', scene, '-o', inFolder(`expected-${name}`), ...flags)
    const contentOf = (file: string) => {
      const bytes = readFileSync(inFolder(file))
      // Electron's zlib and Node's may pack the same bytes differently.
      return name === 'deep.png' ? PNG.sync.read(bytes, { skipRescale: true }).data : bytes
    }
    expect(contentOf(name), name).toEqual(contentOf(`expected-${name}`))
  }
  const decodedSize = await app.electron.evaluate(
    ({ nativeImage }, path) => nativeImage.createFromPath(path).getSize(),
    inFolder('a.jpeg'),
  )
  expect(decodedSize).toEqual({ width: 96, height: 70 })
})

test('Copy puts the picture on the clipboard', async () => {
  await button('Copy').click()
  await expect(app.page.getByText('Copied the picture.').first()).toBeVisible()
  const copied = await app.electron.evaluate(({ clipboard }) => clipboard.readImage().toPNG().toString('base64'))
  expect(
    samePixels(PNG.sync.read(Buffer.from(copied, 'base64')), await pixelsOf(app.page.locator('.viewer img'))),
  ).toBe(true)
})

test('the viewer zooms about the pointer, pans, and shows pixel for pixel', async () => {
  const boxOf = async () => (await app.page.locator('.viewer img').boundingBox())!
  const fit = await boxOf()
  const [x, y] = [Math.round(fit.x + fit.width / 4), Math.round(fit.y + fit.height / 2)]
  await app.page.mouse.move(x, y)
  await app.page.mouse.wheel(0, -300)
  await expect.poll(async () => (await boxOf()).width).toBeCloseTo(2 * fit.width, 0)
  const zoomed = await boxOf()
  expect((x - zoomed.x) / zoomed.width).toBeCloseTo(0.25, 2)
  await app.page.mouse.down()
  await app.page.mouse.move(x - 40, y + 30)
  await app.page.mouse.up()
  await expect.poll(boxOf).toMatchObject({ x: zoomed.x - 40, y: zoomed.y + 30 })
  await button('1:1').click()
  await expect.poll(boxOf).toMatchObject({ width: 96, height: 70 })
  await button('Fit').click()
  await expect.poll(boxOf).toEqual(fit)
})

test('Restore brings back the scene with its new finish, and Undo takes that back', async () => {
  await button('Close').click()
  await button('Add sphere').click()
  const edited = await app.readScene()
  await (await viewNewest(app)).getByRole('button', { name: 'Restore this scene' }).click()
  await expect(app.page.locator('.viewer')).toBeHidden()
  expect(await app.readScene()).toEqual(FINISHED)
  await app.page.keyboard.press('ControlOrMeta+z')
  expect(await app.readScene()).toEqual(edited)
})

test('an exported PNG reopens its scene, which Save never writes over it, unless it was left out', async () => {
  await app.clickMenu('Export Latest Picture…')
  await exportAs(app, 'PNG', inFolder('shared.png'))
  const exported = readFileSync(inFolder('shared.png'))
  expect(samePixels(renderOnCommandLine(inFolder('shared.png')), readPng(inFolder('shared.png')))).toBe(true)
  await app.answer('open', inFolder('shared.png'))
  await app.clickMenu('File', 'Open…')
  await expect.poll(() => app.title()).toBe('shared — Orbray')
  await app.answer('save', inFolder('shared.png'))
  await app.clickMenu('File', 'Save')
  await expect.poll(() => app.title()).toBe('shared.png.orbray — Orbray')
  expect(readFileSync(inFolder('shared.png'))).toEqual(exported)
  expect(await app.readScene()).toEqual(FINISHED)

  await app.clickMenu('Export Latest Picture…')
  await app.page.getByRole('switch', { name: 'With scene' }).click()
  await exportAs(app, 'PNG', inFolder('bare.png'))
  await app.answer('open', inFolder('bare.png'))
  await app.clickMenu('File', 'Open…')
  await expect(app.page.getByText(/bare\.png: the picture holds no scene/).first()).toBeVisible()
})

test('after a restart, a name, a finish and a sky image are still there, and samples can be added', async () => {
  const writeSky = (red: number) =>
    writeFileSync(
      inFolder('sky.hdr'),
      `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n${String.fromCharCode(red)}@@\x81@@@\x80`,
      'latin1',
    )
  const sky = { type: 'image', path: 'sky.hdr', rotation: 0, strength: 1 } as const
  writeSky(100)
  await render(app, { ...FINISHED, sky })
  await enter(await viewNewest(app), 'Name', '<b>Dusk</b>')
  await expect(app.page.getByRole('dialog', { name: '<b>Dusk</b>' })).toBeVisible()
  await app.restart({ scene: FINISHED })

  await expect(galleryImages(app).first()).toHaveAttribute('alt', '<b>Dusk</b>')
  await addSamples(app, 11)
  await expectPixelsOf({ ...sceneWith({ ...SIZE, samples: 11 }, FINISH), sky }, galleryImages(app).first())
  await expect(galleryImages(app)).toHaveCount(2)
})

test('a scene is restored with its sky image after that has gone, and is saved with a copy', async () => {
  const image = readFileSync(inFolder('sky.hdr'))
  rmSync(inFolder('sky.hdr'))
  await (await viewNewest(app)).getByRole('button', { name: 'Restore this scene' }).click()
  await expect(app.page.locator('.viewer')).toBeHidden()
  expect(readFileSync(inFolder((await app.readScene()).sky.path))).toEqual(image)
  await app.openScene(FINISHED)
  await app.takeDialogs()
})

test('Compare shows another picture beyond a divider that can be dragged', async () => {
  const viewer = await viewNewest(app)
  await button('Compare').click()
  await expect(viewer.locator('img')).toHaveCount(2)
  const { x, y, width, height } = (await viewer.locator('.viewer-frame').boundingBox())!
  const nameAt = (across: number) =>
    app.page.evaluate(
      ([left, top]) => document.elementFromPoint(left, top)?.getAttribute('alt'),
      [x + across * width, y + height / 2],
    )
  const older = (await storedEntries(app))[1].name
  expect([await nameAt(0.4), await nameAt(0.6)]).toEqual(['<b>Dusk</b>', older])
  await app.page.mouse.move(x + width / 2, y + height / 2)
  await app.page.mouse.down()
  await app.page.mouse.move(x + width / 4, y + height / 2, { steps: 2 })
  await app.page.mouse.up()
  await expect.poll(() => nameAt(0.4)).toBe(older)
})

test('a picture goes to the trash, and where there is none the user is asked', async () => {
  // The test must not fill the real trash.
  await app.electron.evaluate(({ shell }, trash) => {
    shell.trashItem = (path) => process.getBuiltinModule('node:fs/promises').rename(path, trash)
  }, inFolder('trash'))
  await button('Move to the trash').click()
  await expect(app.page.getByText('1 of 1')).toBeVisible()
  expect(readdirSync(inFolder('trash'))).toContain('linear.film')
  expect(await app.takeDialogs()).toEqual([])

  // The stand-in has room for one.
  await button('Move to the trash').click()
  await expect.poll(async () => (await app.takeDialogs()).at(0)?.message).toBe('Delete this picture for good?')
  await button('Close').click()
  const [{ bytes }] = await storedEntries(app)
  await expect(app.page.getByText(`1 picture · ${Math.round(bytes / 1000)} kB`)).toBeVisible()
})

test('with a damaged film, the finish says so and the picture can still be exported', async () => {
  writeFileSync(storeOf(app).pathOf((await storedEntries(app))[0].id, 'linear.film'), 'damaged')
  const viewer = await viewNewest(app)
  await enter(viewer, 'Exposure', 2)
  await expect(app.page.getByText(/linear\.film: cannot be read/).first()).toBeVisible()
  await expect(viewer.getByLabel('Exposure', { exact: true })).toHaveValue('-1')
  await viewer.getByRole('button', { name: 'Export…' }).press('Enter')
  await exportAs(app, 'PNG', inFolder('saved.png'))
  expect(samePixels(readPng(inFolder('saved.png')), readPng(inFolder('shared.png')))).toBe(true)
  await button('Close').click()
})

test('a picture that the gallery cannot store is shown, can be exported, is asked about on closing, and comes back', async () => {
  const gallery = join(app.userData, 'gallery')
  rmSync(gallery, { recursive: true })
  writeFileSync(gallery, '')
  await renderButton(app).click()
  await expect(app.page.getByText(/cannot be written.*Export it to keep it/s).first()).toBeVisible()
  await expect(app.page.getByText('Not stored')).toBeVisible()
  await expectPixelsOf(FINISHED, galleryImages(app).first())
  await dismissNotices()
  await button('Export…').click()
  await exportAs(app, 'PFM', inFolder('rescued.pfm'))
  expect(readFileSync(inFolder('rescued.pfm'))).toEqual(readFileSync(inFolder('a.pfm')))

  await app.takeDialogs()
  await app.closeWindow()
  await expect.poll(async () => (await app.takeDialogs()).at(0)?.message).toMatch(/could not store/)
  await app.answer('question', 'Close Anyway')
  await Promise.all([app.electron.waitForEvent('close'), app.closeWindow()])

  rmSync(gallery)
  await app.launch()
  await expectPixelsOf(FINISHED, galleryImages(app).first())
  await expect.poll(() => queuedJobs(app)).toEqual([])
})

test('closing finishes an export, and a launch meanwhile is made again afterwards', async () => {
  test.skip(process.platform !== 'linux', "needs Linux's /proc")
  // This export has to denoise again, and the tracers stand still until the second launch has come.
  await app.restart()
  await expect.poll(() => tracersOf(app)).toHaveLength(availableParallelism())
  await expect(galleryImages(app)).toHaveCount(1)
  const tracers = (await tracersOf(app)).map(({ pid }) => pid)
  await app.electron.evaluate(({ app: electron }, pids) => {
    for (const pid of pids) process.kill(pid, 'SIGSTOP')
    electron.once('second-instance', () => pids.forEach((pid) => process.kill(pid, 'SIGCONT')))
  }, tracers)
  const first = familyOf(app.electron.process().pid!)
  await app.clickMenu('Export Latest Picture…')
  await startExport(app, 'PFM', inFolder('late.pfm'))
  await expect.poll(() => readdirSync(app.folder).filter((name) => name.endsWith('.partial'))).toHaveLength(1)

  const closed = app.electron.waitForEvent('close')
  await Promise.all([app.page.waitForEvent('close'), app.closeWindow()])
  const args = [PROJECT, app.writeScene(FINISHED), `--user-data-dir=${app.userData}`, '--no-sandbox']
  await promisify(execFile)(process.env.ELECTRON_EXEC_PATH!, args)
  await closed
  expect(readFileSync(inFolder('late.pfm'))).toEqual(readFileSync(inFolder('a.pfm')))

  // The lock is a link to "host-pid".
  const owner = () => Number(readlinkSync(join(app.userData, 'SingletonLock')).split('-').at(-1))
  await expect(() => expect(first).not.toContain(owner())).toPass({ timeout: 20_000 })
  const second = owner()
  try {
    const recent = () => readFileSync(join(app.userData, 'settings.json'), 'utf8')
    await expect.poll(recent, { timeout: 30_000 }).toContain(args[1])
    await expect.poll(() => first.filter(isRunning)).toEqual([])
    // With this flag newly set, the sandbox's setuid helper could not work.
    const flagOf = (pid: number) => /NoNewPrivs:\s*(\d)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]
    expect(flagOf(second)).toBe(flagOf(process.pid))
  } finally {
    process.kill(second)
    await expect.poll(() => isRunning(second)).toBe(false)
  }
})
