import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseScene } from '../src/core/project/parse'
import { expect, sharedApp, test } from './support'
import { colorAt, galleryImages, pixelsOf, renderButton, renderOnCommandLine, samePixels } from './support/pictures'

// With no graphics flags, as a user starts it.
const app = sharedApp({ defaultGraphics: true })

const inspector = () => app.page.getByRole('region', { name: 'Inspector' })
const field = (name: string) => inspector().locator(`input[aria-label="${name}"]`)

async function enter(values: Record<string, string | number>): Promise<void> {
  for (const [name, value] of Object.entries(values)) {
    await field(name).fill(String(value))
    await field(name).press('Enter')
  }
}

async function placeSphere(x: number, type: string, material: Record<string, string | number>): Promise<void> {
  await app.page.getByRole('button', { name: 'Add sphere' }).click()
  await enter({ Radius: 1, 'Position X': x, 'Position Y': 1, 'Position Z': 0 })
  await inspector().getByRole('radio', { name: type }).click()
  await enter(material)
}

test('compose a scene, render it, save it, restart and reopen it', async () => {
  await app.clickMenu('File', 'New')
  await expect.poll(() => app.title()).toBe('Untitled — Orbray')
  await placeSphere(-2.5, 'Lambertian', { Colour: '#e02020' })
  await placeSphere(0, 'Glass', { Index: 1.6 })
  await placeSphere(2.5, 'Metal', { Colour: '#20e020', Fuzz: 0.05 })
  await inspector().getByRole('tab', { name: 'Camera' }).click()
  await enter({ 'Camera position Y': 3.5, 'Camera position Z': 14, 'Camera target Y': 0.8 })
  await inspector().getByRole('tab', { name: 'Sky' }).click()
  await inspector().getByRole('radio', { name: 'Gradient' }).click()
  await inspector().getByRole('tab', { name: 'Output' }).click()
  await enter({ Width: 240, Height: 135, Samples: 32 })

  await renderButton(app).click()
  await expect(galleryImages(app)).toHaveCount(1)
  const picture = await pixelsOf(galleryImages(app))
  expect([picture.width, picture.height]).toEqual([240, 135])

  // The camera is 14.3 from the spheres, so a unit there spans 27 pixels, and their centres are on row 62.
  const onSphere = (x: number, y: number) => colorAt(picture, 120 + 27 * x, 62 - 27 * y)
  const [clay, metal] = [onSphere(-2.5, 0), onSphere(2.5, 0.4)]
  expect(clay[0]).toBeGreaterThan(3 * clay[1])
  expect(metal[1]).toBeGreaterThan(3 * metal[0])
  // A glass ball turns the world over: its lower half shows the bright sky, and its upper half the ground.
  expect(onSphere(0, -0.6)[2]).toBeGreaterThan(onSphere(0, 0.5)[2] + 40)

  const path = join(app.folder, 'journey.orbray')
  await app.answer('save', path)
  await app.clickMenu('Save')
  await expect.poll(() => app.title()).toBe('journey.orbray — Orbray')
  const saved = parseScene(readFileSync(path, 'utf8')).scene
  const placed = saved.spheres.slice(1).map(({ center, material }) => ({
    center,
    ...saved.materials.find(({ id }) => id === material),
  }))
  expect(placed).toMatchObject([
    { center: [-2.5, 1, 0], type: 'lambertian' },
    { center: [0, 1, 0], type: 'glass', ior: 1.6 },
    { center: [2.5, 1, 0], type: 'metal', fuzz: 0.05 },
  ])
  expect(samePixels(picture, renderOnCommandLine(path))).toBe(true)

  await app.restart({ file: path })
  expect(await app.readScene()).toEqual(saved)
  await expect(galleryImages(app)).toHaveCount(1)
  expect(samePixels(await pixelsOf(galleryImages(app)), picture)).toBe(true)
})

test("a menu's shortcut runs once, and leaves typing alone", async () => {
  // Unlike Playwright's keys, these also reach the native menu's accelerators.
  const press = (keyCode: string, modifier?: 'shift' | 'control' | 'meta') =>
    app.electron.evaluate(
      ({ BrowserWindow }, key) => {
        const types = key.modifier && key.modifier !== 'shift' ? ['keyDown', 'keyUp'] : ['keyDown', 'char', 'keyUp']
        for (const type of types as Electron.KeyboardInputEvent['type'][]) {
          const modifiers = key.modifier ? [key.modifier] : []
          BrowserWindow.getAllWindows()[0].webContents.sendInputEvent({ type, keyCode: key.keyCode, modifiers })
        }
      },
      { keyCode, modifier },
    )
  const command = process.platform === 'darwin' ? 'meta' : 'control'
  const before = (await app.readScene()).spheres.length
  const expectAdded = (added: number) =>
    expect(app.page.locator('[aria-rowcount]')).toHaveAttribute('aria-rowcount', String(before + added))
  await press('A', 'shift')
  await press('A', 'shift')
  await expectAdded(2)
  await press('Z', command)
  await expectAdded(1)
  expect((await app.readScene()).spheres).toHaveLength(before + 1)

  await field('Name').click()
  await press('A', 'shift')
  await press('h')
  await expect(field('Name')).toHaveValue('Ah')
  for (const key of ['A', 'C', 'V', 'V']) await press(key, command)
  await expect(field('Name')).toHaveValue('AhAh')
  await press('Z', command)
  await expect(field('Name')).toHaveValue('Ah')

  // Saving takes in what is still being typed.
  const { spheres } = await app.readScene()
  expect(spheres.slice(before)).toEqual([expect.objectContaining({ name: 'Ah' })])
})
