import { patchesIn, type PatchBundle } from '../../core/render/patch-bundle'

/** Shares the memory of `rgba`. */
const imageDataOf = (rgba: Uint8Array, width: number, height: number): ImageData =>
  new ImageData(new Uint8ClampedArray(rgba.buffer as ArrayBuffer, rgba.byteOffset, rgba.length), width, height)

/** This keeps the canvas in main memory, which is much the faster place when there is no GPU. */
export const contextOf = (canvas: HTMLCanvasElement): CanvasRenderingContext2D =>
  canvas.getContext('2d', { willReadFrequently: true })!

/** Gives a canvas the size and the pixels of a traced picture. */
export function paint(canvas: HTMLCanvasElement, rgba: Uint8Array, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  contextOf(canvas).putImageData(imageDataOf(rgba, width, height), 0, 0)
}

export function paintPatches(canvas: HTMLCanvasElement, patches: PatchBundle): void {
  for (const { x, y, width, height, rgba } of patchesIn(patches))
    contextOf(canvas).putImageData(imageDataOf(rgba, width, height), x, y)
}
