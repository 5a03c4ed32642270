import { expect, test } from 'vitest'
import { describeDuration } from './duration'

test.each([
  [0.004, '0.1 s'],
  [3, '3 s'],
  [3.24, '3.2 s'],
  [9.96, '10 s'],
  [59.6, '1 min 0 s'],
  [754, '12 min 34 s'],
  [3599.7, '1 h 0 min'],
  [7199, '2 h 0 min'],
])('%f seconds read as %s', (seconds, text) => expect(describeDuration(seconds)).toBe(text))
