import type { EnvironmentMap } from '../../../core/environment/map'

/** Weights of the six pixels around one of half the resolution. They make a blur of about 0.8 of the new pixels. */
const TAPS = [0.085, 0.17, 0.245, 0.245, 0.17, 0.085]

function halveDown({ width, height, pixels }: EnvironmentMap): EnvironmentMap {
  const [rows, rowLength] = [Math.max(1, height >> 1), 4 * width]
  const halved = new Float32Array(rows * rowLength)
  for (let y = 0; y < rows; y++) {
    const first = Math.round(((y + 0.5) * height) / rows) - TAPS.length / 2
    const sources = TAPS.map((_, tap) => Math.min(height - 1, Math.max(0, first + tap)))
    // Rows near a pole cover less of the sky.
    const weights = sources.map((row, tap) => TAPS[tap] * Math.sin((Math.PI * (row + 0.5)) / height))
    const total = weights.reduce((sum, weight) => sum + weight)
    sources.forEach((row, tap) => {
      const [from, to, share] = [row * rowLength, y * rowLength, weights[tap] / total]
      for (let at = 0; at < rowLength; at++) halved[to + at] += share * pixels[from + at]
    })
  }
  return { width, height: rows, pixels: halved }
}

function halveAcross({ width, height, pixels }: EnvironmentMap): EnvironmentMap {
  const columns = Math.max(1, width >> 1)
  const halved = new Float32Array(4 * columns * height)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < columns; x++) {
      const first = Math.round(((x + 0.5) * width) / columns) - TAPS.length / 2 + TAPS.length * width
      for (let tap = 0; tap < TAPS.length; tap++) {
        const from = 4 * (y * width + ((first + tap) % width))
        const to = 4 * (y * columns + x)
        for (let channel = 0; channel < 3; channel++) halved[to + channel] += TAPS[tap] * pixels[from + channel]
      }
    }
  }
  return { width: columns, height, pixels: halved }
}

/** A picture and its mipmaps. Each is blurred by about one of its own pixels, so that it enlarges smoothly. */
export function blurLevels(map: EnvironmentMap): EnvironmentMap[] {
  return map.width * map.height === 1 ? [map] : [map, ...blurLevels(halveAcross(halveDown(map)))]
}
