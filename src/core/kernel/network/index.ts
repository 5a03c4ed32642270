// The neural denoiser's exports. core/render/network.ts calls them.
import { Area } from './input'
import { decode } from './transfer'
import { closeLayers, openLayers, output } from './u-net'

export { loadWeights } from './u-net'

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes)
}

/** Only the last block can be released. */
export function release(block: usize): void {
  heap.free(block)
}

export function setArea(width: i32, height: i32, colors: usize, guides: usize, exposure: f32): void {
  Area.width = width
  Area.height = height
  Area.colors = colors
  Area.guides = guides
  Area.exposure = exposure
}

/** Writes the network's light for a rectangle of the area, as rows of four floats to a pixel. */
export function infer(left: i32, top: i32, width: i32, height: i32, to: usize): void {
  output.need(left, top, left + width, top + height)
  openLayers(Area.width, Area.height)
  for (let y = top; y < top + height; y++) {
    output.fillThrough(y)
    for (let from = output.rowAt(y), end = to + 16 * width; to < end; from += 4, to += 4)
      store<f32>(to, decode(load<f32>(from)) / Area.exposure)
  }
  closeLayers()
}
