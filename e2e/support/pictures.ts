import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Locator } from '@playwright/test'
import { PNG } from 'pngjs'
import { PROJECT, type App } from './app'

export const galleryImages = (app: App): Locator => app.page.getByRole('region', { name: 'Gallery' }).locator('img')

export const renderButton = (app: App): Locator => app.page.getByRole('button', { name: 'Render', exact: true })

/** What an `img` or a `canvas` holds, at its own size. */
export async function pixelsOf(picture: Locator): Promise<PNG> {
  const url = await picture.evaluate(async (source: HTMLImageElement | HTMLCanvasElement) => {
    if (source instanceof HTMLCanvasElement) return source.toDataURL()
    await source.decode()
    const size = { width: source.naturalWidth, height: source.naturalHeight }
    const canvas = Object.assign(document.createElement('canvas'), size)
    canvas.getContext('2d')!.drawImage(source, 0, 0)
    return canvas.toDataURL()
  })
  return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'))
}

export const readPng = (path: string): PNG => PNG.sync.read(readFileSync(path))

export function runCommandLine(...words: string[]): void {
  execFileSync(process.execPath, [join(PROJECT, 'out/cli/orbray.js'), ...words])
}

export function renderOnCommandLine(scenePath: string): PNG {
  const output = `${scenePath}.png`
  runCommandLine('render', scenePath, '-o', output)
  return readPng(output)
}

export const samePixels = (a: PNG, b: PNG): boolean => a.width === b.width && a.data.equals(b.data)

export function colorAt({ data, width }: PNG, x: number, y: number): number[] {
  const at = 4 * (Math.round(y) * width + Math.round(x))
  return [...data.subarray(at, at + 3)]
}
