/** Shares the memory of `rgba`. */
export const imageDataOf = (rgba: Uint8Array, width: number, height: number): ImageData =>
  new ImageData(new Uint8ClampedArray(rgba.buffer as ArrayBuffer, rgba.byteOffset, rgba.length), width, height)

/** Gives a canvas the size and the pixels of a traced picture. */
export function paint(canvas: HTMLCanvasElement, rgba: Uint8Array, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  // This keeps the canvas in main memory, which is much the faster place when there is no GPU.
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(imageDataOf(rgba, width, height), 0, 0)
}
