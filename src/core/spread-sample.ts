const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2

/**
 * At most `most` of the items, one from each equal stretch of the list. Its place in the stretch keeps changing, because
 * a fixed step through a grid that is listed row by row can meet the same column every time.
 */
export function spreadSample<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items
  const startOf = (nth: number) => Math.floor((nth * items.length) / most)
  return Array.from({ length: most }, (_, nth) => {
    const start = startOf(nth)
    return items[start + Math.floor(((nth * GOLDEN_SHARE) % 1) * (startOf(nth + 1) - start))]
  })
}
