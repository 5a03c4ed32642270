import { useEffect, useRef } from 'react'
import type { Material } from '../../core/scene/types'
import { reportFailure, request } from '../desktop/bridge'
import { paint } from './paint'

/** Traced at one size, and shown at any. */
const SIDE = 96

interface Wish {
  readonly canvas: HTMLCanvasElement
  readonly material: Material
}

const pictures = new WeakMap<Material, Uint8Array>()
const wishes = new Set<Wish>()
let tracing = false

/** One at a time, so that a swatch that scrolls away or is edited again before its turn costs nothing. */
async function grantWishes(): Promise<void> {
  tracing = true
  try {
    for (const wish of wishes) {
      const { canvas, material } = wish
      const rgba = pictures.get(material) ?? (await request('traceSwatch', { material, side: SIDE }))
      pictures.set(material, rgba)
      wishes.delete(wish)
      paint(canvas, rgba, SIDE, SIDE)
    }
  } finally {
    tracing = false
  }
}

/** A ball of a material, drawn by the tracer. */
export function Swatch({ material, size }: { material: Material; size: number }) {
  const canvas = useRef<HTMLCanvasElement>(null)
  useEffect(() => {
    const wish = { canvas: canvas.current!, material }
    const known = pictures.get(material)
    if (known) paint(wish.canvas, known, SIDE, SIDE)
    // A picture still under way for this canvas would paint over the known one.
    if (!known || tracing) wishes.add(wish)
    if (!tracing) void reportFailure(grantWishes())
    return () => void wishes.delete(wish)
  }, [material])
  return <canvas ref={canvas} aria-hidden style={{ display: 'block', width: size, height: size, borderRadius: 5 }} />
}
