const TRIPLES = Array.from({ length: 1000 }, (_, value) => String(value).padStart(3, '0'))
const LAST_TRIPLES = TRIPLES.map((digits) => digits.replace(/0+$/, ''))

/**
 * A number as JSON spells it, but with the sign of -0, so that it comes back bit for bit. Searching for the shortest
 * digits is most of the time of a large save, and is not needed for up to six decimals, as data mostly have.
 */
export function numberText(value: number): string {
  const size = Math.abs(value)
  const millionths = Math.round(size * 1e6)
  // No two decimals of up to 15 digits are the same double.
  if (!(millionths < 1e15) || millionths / 1e6 !== size) return JSON.stringify(value)
  const whole = Math.floor(size)
  const start = value < 0 || Object.is(value, -0) ? `-${whole}` : `${whole}`
  const fraction = (millionths - whole * 1e6) | 0
  if (fraction === 0) return start
  const first = (fraction / 1000) | 0
  const second = fraction % 1000
  return second === 0 ? `${start}.${LAST_TRIPLES[first]}` : `${start}.${TRIPLES[first]}${LAST_TRIPLES[second]}`
}
