/** Where an arrow, page, Home or End key leads in a list of `count` items, or undefined for any other key. */
export function positionAfterKey(key: string, position: number, count: number, columns = 1): number | undefined {
  const steps: Record<string, number | undefined> = {
    ArrowUp: -columns,
    ArrowDown: columns,
    PageUp: -10 * columns,
    PageDown: 10 * columns,
    Home: -count,
    End: count,
    ...(columns > 1 && { ArrowLeft: -1, ArrowRight: 1 }),
  }
  const step = steps[key]
  if (step === undefined || count === 0) return undefined
  if (position < 0) return key === 'End' ? count - 1 : 0
  return Math.min(count - 1, Math.max(0, position + step))
}
