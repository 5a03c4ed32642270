// Finds ORDERS of src/core/kernel/sampler.ts: the order in which each early bounce takes its Sobol points, such that
// the bounces are evenly spread together and not only each by itself. No scene is involved.
// usage: node bench/sample-orders.mjs
const BITS = 8
/** How much each number of a group tends to matter: the pixel and lens, then each bounce's direction, choice and roulette. */
const WEIGHTS = [
  [0.3, 0.3, 0.2, 0.2],
  [0.3, 0.3, 0.04, 0.1],
  [0.15, 0.15, 0.02, 0.08],
  [0.06, 0.06, 0.01, 0.04],
]
/** The sampler's Sobol direction numbers. */
const DIRECTIONS = [
  [1, 1, 1, 1, 1, 1, 1, 1],
  [1, 3, 5, 15, 17, 51, 85, 255],
  [1, 3, 3, 9, 29, 23, 71, 197],
  [1, 3, 1, 5, 31, 29, 81, 147],
].map((numbers) => numbers.map((number, bit) => number << (BITS - 1 - bit)))

const times = (columns, vector) => columns.reduce((sum, column, bit) => sum ^ (column * ((vector >> bit) & 1)), 0)

/** The Walsh series of a typical integrand with edges, whose energy halves with each finer level, at a point. */
const kernel = (point) => 2 - 3 * 2 ** -(Math.clz32(point) - (32 - BITS))

const factors = WEIGHTS.map((weights) =>
  Array.from({ length: 2 ** BITS }, (_, index) =>
    weights.reduce((product, weight, lane) => product * (1 + weight * kernel(times(DIRECTIONS[lane], index))), 1),
  ),
)

/** The sum of the logarithms of that integrand's variance at 8, 16, … 256 samples (Dick and Pillichshammer, 2005). */
function cost(orders) {
  let [total, sum] = [0, 0]
  for (let count = 1; count <= 2 ** BITS; count++) {
    sum += orders.reduce((product, order, group) => product * factors[group][times(order, count - 1)], 1)
    if (count >= 8 && (count & (count - 1)) === 0) total += Math.log(sum / count - 1)
  }
  return total
}

let state = 1
const below = (limit) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % limit
// A bit of the index flips only lower ones, so the first 2, 4, 8, … samples stay the same well-spread sets.
const randomColumn = (bit) => (1 << bit) | below(1 << bit)

let best = { least: Infinity }
for (let start = 0; start < 40; start++) {
  const orders = WEIGHTS.map((_, group) =>
    Array.from({ length: BITS }, (_, bit) => (group ? randomColumn(bit) : 1 << bit)),
  )
  let least = cost(orders)
  for (let step = 0; step < 2500; step++) {
    const [order, bit] = [orders[1 + below(orders.length - 1)], 1 + below(BITS - 1)]
    const before = order[bit]
    order[bit] = randomColumn(bit)
    const now = cost(orders)
    if (now < least) least = now
    else order[bit] = before
  }
  if (least < best.least) best = { least, orders }
}
for (const order of best.orders) console.log(`${order.join(', ')},`)
