const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i

/** Reads a number as people type it: with a decimal point or comma, or as a ratio such as 1/1.5. */
export function parseNumber(text: string): number | undefined {
  const parts = text.normalize('NFKC').replaceAll('−', '-').replace(/\s/g, '').split('/')
  if (parts.length > 2 || !parts.every((part) => NUMBER.test(part))) return undefined
  const [dividend, divisor = 1] = parts.map((part) => Number(part.replace(',', '.')))
  return Number.isFinite(dividend / divisor) ? dividend / divisor : undefined
}

/** Short enough for a narrow field. Values of any size keep at least three digits. */
export function formatNumber(value: number): string {
  const size = Math.abs(value)
  if (size !== 0 && (size < 1e-4 || size >= 1e12)) return Number(value.toPrecision(3)).toExponential()
  return String(Number(size < 0.1 ? value.toPrecision(3) : value.toFixed(3)))
}

/** A power of ten that suits dragging a length of about this size. */
export const stepFor = (size: number): number => 10 ** Math.round(Math.log10(Math.abs(size) || 1) - 2)
