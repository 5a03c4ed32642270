import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, type Locator } from '@playwright/test'
import type { GalleryEntry } from '../../src/core/gallery-entry'
import { serializeScene } from '../../src/core/project/serialize'
import { createFilm } from '../../src/core/render/film'
import { NEW_SCENE } from '../../src/core/scene/defaults'
import type { Finish, RenderSettings, Scene } from '../../src/core/scene/types'
import { GalleryStore } from '../../src/node/gallery-store'
import { RenderJournal } from '../../src/node/render-journal'
import type { App } from './app'
import { galleryImages, renderButton } from './pictures'

export const sceneWith = (render: Partial<RenderSettings>, finish?: Partial<Finish>): Scene => ({
  ...NEW_SCENE,
  render: { ...NEW_SCENE.render, ...render },
  finish: { exposure: 0, viewTransform: 'srgb', denoise: false, ...finish },
  materials: [...NEW_SCENE.materials, { id: 'Glass', type: 'glass', ior: 1.5, fresnel: 'exact' }],
  spheres: [...NEW_SCENE.spheres, { center: [0, 1, 0], radius: 1, material: 'Glass' }],
})

export const storeOf = (app: App) => new GalleryStore(join(app.userData, 'gallery'))

/** Newest first. */
export const storedEntries = async (app: App): Promise<GalleryEntry[]> => (await storeOf(app).list()).entries

export function queuedJobs(app: App): string[] {
  const queue = join(app.userData, 'render-queue')
  return existsSync(queue) ? readdirSync(queue).map((id) => join(queue, id)) : []
}

/** Opens a scene and renders it into the gallery. Returns the scene file's path. */
export async function render(app: App, scene: Scene): Promise<string> {
  const path = await app.openScene(scene)
  const before = await galleryImages(app).count()
  await renderButton(app).click()
  await expect(galleryImages(app)).toHaveCount(before + 1)
  return path
}

export async function viewNewest(app: App): Promise<Locator> {
  await galleryImages(app).first().click()
  return app.page.locator('.viewer')
}

export async function enter(within: Locator, label: string, value: string | number): Promise<void> {
  const field = within.getByLabel(label, { exact: true })
  await field.fill(String(value))
  await field.press('Enter')
}

export async function addSamples(app: App, total: number): Promise<void> {
  const viewer = await viewNewest(app)
  await enter(viewer, 'Samples', total)
  await viewer.getByRole('button', { name: 'Add samples' }).click()
}

const exportDialog = (app: App) => app.page.getByRole('dialog', { name: /^Export/ })

/** The dialog must be open. */
export async function startExport(app: App, format: string, path: string): Promise<void> {
  await exportDialog(app).getByLabel('Format').click()
  await app.page.getByRole('option', { name: format, exact: true }).click()
  await app.answer('save', path)
  await exportDialog(app).getByRole('button', { name: 'Export…' }).click()
}

export async function exportAs(app: App, format: string, path: string): Promise<void> {
  await startExport(app, format, path)
  await expect(exportDialog(app)).toBeHidden()
}

/** Leaves in the journal a render that has run for a while, for the next launch to resume. The app must have quit. */
export async function leaveLongRender(app: App, scene: Scene, seconds = 3600): Promise<void> {
  const journal = new RenderJournal(join(app.userData, 'render-queue'))
  const { width, height } = scene.render
  const job = { id: crypto.randomUUID(), name: 'Long', width, height, queuedAt: new Date().toISOString() }
  await journal.add({ ...job, sceneText: serializeScene(scene) })
  await journal.writeCheckpoint(job.id, { film: createFilm(width, height), fields: { seconds } })
}
