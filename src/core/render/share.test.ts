import { expect, test } from 'vitest'
import { createFilm } from './film'
import { filmOfShare } from './share'

test.each([2, 7, 30, 60])('%d shares cover a picture once, and each has its due of every region', (count) => {
  const shares = Array.from({ length: count }, (_, at) => filmOfShare(1920, 1080, { index: at + 1, count }).tiles)
  const { tiles } = createFilm(1920, 1080)
  expect(shares.flat().toSorted((a, b) => a.y - b.y || a.x - b.x)).toEqual(tiles)
  for (const inRegion of [() => true, ({ y }) => y < 300, ({ x, y }) => Math.hypot(x - 960, y - 540) < 400]) {
    const due = tiles.filter(inRegion).length / count
    for (const share of shares)
      expect(Math.abs(share.filter(inRegion).length - due)).toBeLessThan(2 + Math.sqrt(due) / 2)
  }
})
