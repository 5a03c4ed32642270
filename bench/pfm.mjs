import { readFileSync } from 'node:fs'

/** A little-endian colour PFM: linear RGB in rows from the bottom. */
export function readPfm(path) {
  const bytes = readFileSync(path)
  const [header, width, height] = /^PF\n(\d+) (\d+)\n-[\d.]+\n/.exec(bytes.toString('latin1', 0, 64))
  const pixels = new Float32Array(new Uint8Array(bytes.subarray(header.length)).buffer)
  return { width: Number(width), height: Number(height), pixels }
}

/** Light as it is seen, in levels out of 255: clipped to white, and by its square root. */
export const seen = (light) => 255 * Math.sqrt(Math.min(1, Math.max(0, light)))

/** The root mean square difference of two pictures as they are seen. */
export function seenDifference({ pixels }, other) {
  return Math.sqrt(
    pixels.reduce((sum, light, at) => sum + (seen(light) - seen(other.pixels[at])) ** 2, 0) / pixels.length,
  )
}
