import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { withoutAlpha } from '../../testing/tracing'
import { createFilm } from './film'
import { Network } from './network'
import { setUpNetwork } from './network-setup'

test('gives what Open Image Denoise gives', async () => {
  const picture = { x: 0, y: 0, width: 37, height: 21 }
  const [colors, guides] = [new Float32Array(4 * 37 * 21), new Float32Array(4 * 37 * 21)]
  for (let index = 0; index < 3 * 37 * 21; index++) {
    const [pixel, channel] = [Math.floor(index / 3), index % 3]
    const [x, y, at] = [pixel % 37, Math.floor(pixel / 37), 4 * pixel + channel]
    const isLit = x + 2 * channel > y + 10
    colors[at] = ((isLit ? 4 : 0.02) * (1 + (index ** 2 % 17))) / 9
    guides[at] = isLit ? 1.5 : 0.25
    new Uint32Array(guides.buffer)[at] |= 20 * x + 30 * y + 300 * channel
  }
  // The RGB from version 2.5.1's RT filter for these inputs, with `hdr` and an `inputScale` of 0.5.
  const file = readFileSync(new URL('../../testing/open-image-denoise.f32', import.meta.url))
  const expected = new Float32Array(new Uint8Array(file).buffer)
  const { weights } = await setUpNetwork(createFilm(1, 1))
  const light = withoutAlpha(new Network(weights).infer(picture, colors, guides, 0.5, picture))
  expect(Math.max(...light.map((value, at) => Math.abs(value / expected[at] - 1)))).toBeLessThan(0.001)
})

test('exposes the geometric mean of what is not black as middle grey', async () => {
  const film = createFilm(32, 96)
  for (const [index, light] of [1, 0, 16].entries()) film.tiles[index].data = new Float32Array(6 * 32 * 32).fill(light)
  expect((await setUpNetwork(film)).exposure).toBeCloseTo(0.18 / 4, 6)
})
