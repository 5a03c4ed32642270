import { hexToColor } from '../src/core/color'
import { NEW_SCENE } from '../src/core/scene/defaults'
import type { Scene } from '../src/core/scene/types'
import { add, scale, type Vec3 } from '../src/core/vector'
import { App, expect, sharedApp, test } from './support'
import { galleryImages, renderButton } from './support/pictures'
import { areTracersIdle } from './support/tracers'
import { ViewportDriver } from './support/viewport'

const app = sharedApp({ defaultGraphics: true })
const viewport = new ViewportDriver(app)

/** Matt, metal and glass in a row, a hidden sphere above, and a green one that is seen only through the glass. */
const ROW: Scene = {
  ...NEW_SCENE,
  camera: { ...NEW_SCENE.camera, position: [0, 1, 14], target: [0, 1, 0] },
  sky: { type: 'solid', color: hexToColor('#808080')! },
  materials: [
    { id: 'Ground', type: 'lambertian', color: [0.1, 0.1, 0.9] },
    { id: 'Red', type: 'lambertian', color: [0.9, 0.05, 0.05] },
    { id: 'Green', type: 'lambertian', color: [0.05, 0.9, 0.05] },
    { id: 'Mirror', type: 'metal', color: [1, 1, 1], fuzz: 0 },
    { id: 'Glass', type: 'glass', ior: 1.5, fresnel: 'schlick' },
  ],
  spheres: [
    ...NEW_SCENE.spheres,
    { center: [-2.5, 1, 0], radius: 1, material: 'Red' },
    { center: [2.5, 1, 0], radius: -1, material: 'Mirror' },
    { center: [0, 1, 0], radius: 1, material: 'Glass' },
    { center: [0, 1, -3], radius: 0.8, material: 'Green' },
    { center: [0, 2.8, 0], radius: 0.5, material: 'Red', hidden: true },
  ],
}
const GREY = [128, 128, 128]
const strongest = (color: number[]) => ['red', 'green', 'blue'][color.indexOf(Math.max(...color))]

async function expectRow(place = (point: Vec3) => point, driver = viewport) {
  const places: Vec3[] = [
    [0, 2.8, 0],
    [-2.5, 1.3, 0],
    [0, 1, 0],
    [2.5, 1.6, 0],
    [2.5, 0.5, 0],
    [-2.5, 0, 0.5],
    [-1, 0, 5],
  ]
  const [sky, matt, glass, mirrorTop, mirrorBottom, shaded, lit] = await driver.colorsAt(...places.map(place))
  expect([sky, mirrorTop]).toEqual([GREY, GREY])
  expect([matt, glass, mirrorBottom].map(strongest)).toEqual(['red', 'green', 'blue'])
  expect(shaded[2]).toBeLessThan(0.8 * lit[2])
}

for (const [factor, shift] of [
  [1, 0],
  [1e-9, 0],
  [1e9, 0],
  [1, 1e8],
]) {
  test(`the preview shows sky, matt, metal, glass and shadows, scaled by ${factor} and moved by ${shift}`, async () => {
    const place = (point: Vec3) => add(scale(point, factor), [shift, shift, shift])
    await viewport.open({
      ...ROW,
      camera: { ...ROW.camera, position: place(ROW.camera.position), target: place(ROW.camera.target) },
      spheres: ROW.spheres.map((it) => ({ ...it, center: place(it.center), radius: it.radius * factor })),
    })
    await expect(() => expectRow(place)).toPass({ timeout: 20_000 })
  })
}

test('the preview shows a sphere from inside', async () => {
  await viewport.open({ ...ROW, spheres: [{ center: [0, 1, 13], radius: 3, material: 'Green' }] })
  expect((await viewport.colorsAt([0, 1, 0])).map(strongest)).toEqual(['green'])
})

test('the preview keeps contact shadows among thousands of spheres', async () => {
  const behindCamera = Array.from({ length: 3000 }, (_, row) => ({
    ...ROW.spheres[1],
    center: [0, 1, 20 + row] as Vec3,
  }))
  await viewport.open({ ...ROW, spheres: [...ROW.spheres, ...behindCamera] })
  await expect(viewport.stage).toHaveAttribute('data-picture', 'done')
  const [shaded, lit] = await viewport.colorsAt([-2.5, 0, 0.5], [-1, 0, 5])
  expect(shaded[2]).toBeLessThan(0.9 * lit[2])
})

test('the output frame has the shape of the output', async () => {
  await viewport.open({ ...ROW, render: { ...ROW.render, width: 600, height: 900 } })
  const { width, height } = await viewport.boxOf('.output-frame')
  expect(width / height).toBeCloseTo(600 / 900, 3)
})

test('the preview draws nothing at rest, and the tracers stand in while its context is lost', async () => {
  await viewport.open(ROW)
  await expect(viewport.stage).toHaveAttribute('data-picture', 'done')
  const gl = await viewport.stage.evaluateHandle((stage) => stage.querySelector('canvas')!.getContext('webgl2')!)
  await gl.evaluate((context) => {
    const draw = context.drawArrays.bind(context)
    Object.assign(context, { draws: 0, drawArrays: (...args) => (context.draws++, draw(...args)) })
  })
  await viewport.click([-2.5, 1, 0])
  await viewport.expectOutlines(1)
  await viewport.click([0, 2.8, 0])
  await viewport.expectOutlines(0)
  expect(await gl.evaluate((context) => context.draws)).toBe(0)

  const loser = await gl.evaluateHandle((context) => context.getExtension('WEBGL_lose_context')!)
  await loser.evaluate((it) => it.loseContext())
  await expect(viewport.stage.locator('canvas').last()).toBeVisible()
  await loser.evaluate((it) => it.restoreContext())
  await expect.poll(() => gl.evaluate((context) => context.draws)).toBeGreaterThan(0)
  await expect(() => expectRow()).toPass({ timeout: 20_000 })
})

test('the live view traces the scene, under a working gizmo', async () => {
  // No light reaches the inside of a matt shell, though the preview lights it.
  const shell = { center: [0, 1, 14], radius: 2, material: 'Green' } as const
  await viewport.open({ ...ROW, spheres: [shell] })
  await app.page.getByRole('button', { name: 'Live view' }).click()
  await expect.poll(() => viewport.colorsAt([0, 1, 0])).toEqual([[0, 0, 0]])

  await viewport.open(ROW)
  await expect(() => expectRow()).toPass({ timeout: 20_000 })
  await viewport.click([-2.5, 1, 0])
  const [from, to] = [await viewport.pointAt([-2.5, 1, 0]), await viewport.pointAt([-2.5, 2.5, 0])]
  await viewport.drag(await viewport.handle('move-y'), [0, to[1] - from[1]])
  const raised = async () => (await viewport.colorsAt([-2.8, 2.9, 0]))[0]
  await expect.poll(async () => (await raised())[1]).toBeLessThan(80)
  expect(strongest(await raised())).toBe('red')
})

test('a render finishes beside the live view, which then comes to rest', async () => {
  await viewport.open({ ...ROW, render: { ...ROW.render, width: 160, height: 90, samples: 4 } })
  const toggle = app.page.getByRole('button', { name: 'Live view' })
  if ((await toggle.getAttribute('aria-pressed')) !== 'true') await toggle.click()
  await viewport.drag(await viewport.pointAt([0, 2.8, 0]), [40, 0])
  await renderButton(app).click()
  await expect(galleryImages(app)).toHaveCount(1)
  await expect(viewport.stage).toHaveAttribute('data-picture', 'done')
  await expect.poll(() => areTracersIdle(app)).toBe(true)
})

test.describe('on other machines', () => {
  const other = new App()
  const driver = new ViewportDriver(other)
  test.afterEach(() => other.dispose())

  async function expectPictureAndPicking() {
    await driver.open(ROW)
    await expect(() => expectRow(undefined, driver)).toPass({ timeout: 20_000 })
    await driver.click([-3.4, 1, 0])
    await driver.expectOutlines(1)
    const [outline, [x]] = [await driver.boxOf('.selected'), await driver.pointAt([-2.5, 1, 0])]
    expect(outline.x + outline.width / 2).toBeCloseTo(x, -1)
  }

  test('a dense screen gets a pixel for each of its own', async () => {
    await other.launch({ switches: ['--force-device-scale-factor=2'] })
    await expectPictureAndPicking()
    const canvas = driver.stage.locator('canvas:visible')
    expect(await canvas.evaluate((it: HTMLCanvasElement) => it.width / it.clientWidth)).toBeCloseTo(2, 1)
    expect(other.errors).toEqual([])
  })

  test('with no WebGL, the live view does all the work', async () => {
    await other.launch({ defaultGraphics: true, switches: ['--disable-gpu', '--disable-software-rasterizer'] })
    await expect(other.page.getByRole('listitem').filter({ hasText: 'WebGL is not available' })).toBeVisible()
    await expect(other.page.getByRole('button', { name: 'Live view' })).toBeDisabled()
    await expectPictureAndPicking()
    expect(other.errors.filter((error) => !error.includes('WebGL'))).toEqual([])
  })
})
