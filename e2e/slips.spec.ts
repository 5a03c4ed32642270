// A slip of the hand, or another program, costs no work.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Locator } from '@playwright/test'
import { parseScene } from '../src/core/project/parse'
import { expect, sharedApp, test } from './support'
import { render, sceneWith, storedEntries, viewNewest } from './support/gallery'
import { button, numberField, sphereRow } from './support/panels'
import { galleryImages, renderButton } from './support/pictures'

const [A, B] = [40, 50].map((width) => sceneWith({ width, height: 30, samples: 1 }))

const app = sharedApp({ scene: A })
const sceneIn = (path: string) => parseScene(readFileSync(path, 'utf8')).scene
const expectQuestion = (words: RegExp) =>
  expect.poll(async () => (await app.takeDialogs()).at(-1)?.message).toMatch(words)
const restoreNewest = async () => button(await viewNewest(app), 'Restore this scene').click()

/** The window has had its turn before the second click, which lands where `second` is. */
async function doubleClick(first: Locator, second = first): Promise<void> {
  const { mouse } = app.page
  await first.click()
  if (second !== first) await second.hover()
  await app.page.waitForTimeout(150)
  await mouse.down({ clickCount: 2 })
  await mouse.up({ clickCount: 2 })
}

test.describe.configure({ mode: 'serial' })

test("another project's picture is restored as a document of its own, after a question about unsaved edits", async () => {
  const pathOfB = await render(app, B)
  const pathOfA = await app.openScene(A)
  await button(app.page, 'Add sphere').click()
  await restoreNewest()
  await expectQuestion(/^Save the changes/)
  await app.answer('question', 'Save')
  await button(app.page, 'Restore this scene').click()
  await expect(app.page.locator('.viewer')).toBeHidden()
  await app.clickMenu('File', 'Save')
  await expect.poll(async () => (await app.takeDialogs()).at(-1)?.kind).toBe('save')
  expect(await app.readScene()).toEqual(B)
  expect(sceneIn(pathOfA)).toMatchObject({ render: A.render, spheres: { length: 3 } })

  await app.restart({ file: pathOfB })
  await restoreNewest()
  await expect(app.page.getByText(/Undo takes you back/).first()).toBeVisible()
})

test('a double click renders once, and leaves the viewer and the Export dialog open', async () => {
  await app.openScene(A)
  await app.takeDialogs()
  await doubleClick(renderButton(app))
  await expect(app.page.getByText(/^Finished/)).toBeVisible()
  await expect(galleryImages(app)).toHaveCount(2)
  await doubleClick(button(app.page, 'Export…'))
  await expect(app.page.getByRole('dialog', { name: /^Export/ })).toBeVisible()
  await app.page.keyboard.press('Escape')
  await doubleClick(galleryImages(app).first(), button(app.page.locator('.viewer'), 'Move to the trash'))
  await expect(app.page.getByText('1 of 2')).toBeVisible()
  expect(await app.takeDialogs()).toEqual([])
})

test('a double click trashes one picture, and Undo brings it back by button and by key', async () => {
  const trash = join(app.folder, 'trash')
  mkdirSync(trash)
  await app.electron.evaluate(({ shell }, folder) => {
    shell.trashItem = (path) => process.getBuiltinModule('node:fs/promises').rename(path, `${folder}/${Math.random()}`)
  }, trash)
  const before = await storedEntries(app)
  const notice = app.page.locator('.toast', { hasText: 'to the trash' })
  for (const undo of [() => notice.getByText('Undo').click(), () => app.page.keyboard.press('ControlOrMeta+z')]) {
    await doubleClick(button(app.page.locator('.viewer'), 'Move to the trash'))
    await expect(notice).toBeVisible()
    await expect(app.page.getByText('1 of 1')).toBeVisible()
    await undo()
    await expect(app.page.getByText('2 of 2')).toBeVisible()
    expect(await storedEntries(app)).toEqual(before)
    await app.page.keyboard.press('ArrowLeft')
  }
  expect(readdirSync(trash)).toHaveLength(2)
  await button(app.page, 'Close').click()
})

test("a double click on a generator's Create reaches nothing behind it, but Add sphere repeats", async () => {
  await app.openScene(A)
  await app.clickMenu('Ring…')
  await doubleClick(button(app.page, 'Create'), button(app.page, 'Delete'))
  const { length } = (await app.readScene()).spheres
  expect(length).toBeGreaterThan(A.spheres.length)
  await doubleClick(button(app.page, 'Add sphere'))
  expect((await app.readScene()).spheres).toHaveLength(length + 2)
})

test('Ctrl+S saves what is typed and leaves the field its focus, so that Backspace deletes no sphere', async () => {
  const path = await app.openScene({ ...A, spheres: [{ ...A.spheres[1], name: 'Ball' }] })
  const typeAndSave = async (text: string) => {
    await app.page.keyboard.type(text)
    await app.page.keyboard.press('ControlOrMeta+s')
    await app.page.keyboard.press('Backspace')
  }
  await sphereRow(app.page, 'Ball').click()
  await numberField(app.page, 'Radius').click()
  await typeAndSave('0.75')
  await expect(numberField(app.page, 'Radius')).toHaveValue('0.7')
  await expect.poll(() => sceneIn(path).spheres[0].radius).toBe(0.75)
  await sphereRow(app.page, 'Ball').getByText('Ball').dblclick()
  await typeAndSave('Marbles')
  await app.page.keyboard.press('Enter')
  await expect(sphereRow(app.page, 'Marble')).toBeVisible()
})

test('when the open file is moved or spoilt, the scene counts as unsaved', async () => {
  const path = await app.openScene(A)
  renameSync(path, `${path}.moved`)
  for (const leave of [() => app.closeWindow(), () => app.clickMenu('File', 'New')]) {
    await leave()
    await expectQuestion(/^Save “.*” again/)
  }
  await expect.poll(() => app.title()).toMatch(/^•/)
  const autosaves = join(app.userData, 'autosave')
  await expect
    .poll(() => readdirSync(autosaves).filter((id) => existsSync(join(autosaves, id, 'scene.orbray'))))
    .toHaveLength(1)
  renameSync(`${path}.moved`, path)
  await expect.poll(() => app.title()).not.toMatch(/^•/)

  writeFileSync(path, 'spoilt')
  await expect.poll(() => app.title()).toMatch(/^•/)
  renameSync(path, `${path}.moved`)
  await app.answer('question', 'Save')
  await Promise.all([app.electron.waitForEvent('close'), app.closeWindow()])
  expect(sceneIn(path)).toEqual(A)
})
