// The network smooths a little of every picture, however converged. Where it took away more than the noise there accounts
// for, the rest was detail, and so much of the raw pixel is put back.
import { areaOf, type Size } from './film'

/** Each pixel is judged with its neighbours, because its own variance is too unsteady. */
const NEARNESS = [1, 2, 3, 2, 1]
export const DETAIL_REACH = (NEARNESS.length - 1) / 2

/** As in kernel/network/transfer.ts. The network saw no more than this. */
const MOST_LIGHT = 65504
/** After the exposure. It keeps the differences among nearly black pixels from outweighing all others. */
const DARK = 0.01

/** Sobol points leave less noise than their variance predicts, and the more so the more there are. */
const trustInVariance = (samples: number) => 8 / Math.sqrt(samples)

function sumNearby({ width, height }: Size, values: Float64Array): Float64Array {
  const sumAlong = (from: Float64Array, stride: number, length: number) =>
    from.map((_, at) => {
      const place = Math.floor(at / stride) % length
      let sum = 0
      for (let step = Math.max(-DETAIL_REACH, -place); step <= DETAIL_REACH && place + step < length; step++)
        sum += NEARNESS[step + DETAIL_REACH] * from[at + step * stride]
      return sum
    })
  return sumAlong(sumAlong(values, 1, width), width, height)
}

/** Blends the light of `smooth` into the RGBA of `raw`, which it returns. */
export function keepDetail(
  size: Size,
  raw: Float32Array,
  smooth: Float32Array,
  variances: Float32Array,
  samples: number,
  exposure: number,
): Float32Array {
  const [removed, noise] = [new Float64Array(areaOf(size)), new Float64Array(areaOf(size))]
  for (let pixel = 0, at = 0; pixel < noise.length; pixel++, at += 4) {
    // The eye sees about the square root of light, so a squared difference counts in inverse proportion to the light.
    const weight = 1 / (DARK / exposure + smooth[at] + smooth[at + 1] + smooth[at + 2])
    for (let channel = at; channel < at + 3; channel++) removed[pixel] += weight * (raw[channel] - smooth[channel]) ** 2
    noise[pixel] = weight * variances[pixel]
  }
  const [removedNearby, noiseNearby, trust] = [sumNearby(size, removed), sumNearby(size, noise), trustInVariance(samples)]
  for (let pixel = 0, at = 0; pixel < noise.length; pixel++, at += 4) {
    const isUncovered = raw[at + 3] === 0
    if (isUncovered || !(removedNearby[pixel] > 0)) continue
    const share = Math.min(1, (trust * noiseNearby[pixel]) / removedNearby[pixel])
    for (let channel = at; channel < at + 3; channel++)
      if (exposure * raw[channel] < MOST_LIGHT) raw[channel] += share * (smooth[channel] - raw[channel])
  }
  return raw
}
