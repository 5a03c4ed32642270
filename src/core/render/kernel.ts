import kernelUrl from '../kernel/kernel.wasm?url&inline'
import { cameraFrame, focusDistanceOf } from '../scene/camera-frame'
import type { Material } from '../scene/types'
import { areaOf, TILE_CHANNELS, type Tile } from './film'
import type { Look, PackedScene, View } from './pack'
import { chooseTreeFrame, type TreeFrame } from './tree-frame'

export interface Tree extends TreeFrame {
  readonly records: Uint8Array
}

/** All that a kernel needs in order to trace. */
export interface KernelInput extends PackedScene {
  readonly tree: Tree
}

/** See core/kernel/index.ts. Every argument and result is a number or an address. */
type ExportName =
  | 'allocate'
  | 'release'
  | 'setSpheres'
  | 'setAssignments'
  | 'setTreeFrame'
  | 'setTree'
  | 'mostTreeBytes'
  | 'buildTree'
  | 'setMaterialCount'
  | 'setMaterial'
  | 'setSky'
  | 'cameraAddress'
  | 'setSampling'
  | 'traceTile'
type Exports = Record<ExportName, (...values: number[]) => number> & { memory: WebAssembly.Memory }

const MATERIAL_KINDS: readonly Material['type'][] = ['lambertian', 'metal', 'glass']
const CACHE_LINE = 64

let compiled: WebAssembly.Module | undefined

function compile(): WebAssembly.Module {
  const binary = atob(kernelUrl.slice(kernelUrl.indexOf(',') + 1))
  return new WebAssembly.Module(Uint8Array.from(binary, (character) => character.charCodeAt(0)))
}

/** One instance of the WebAssembly tracer, holding one scene. */
export class Kernel {
  readonly wasm = new WebAssembly.Instance((compiled ??= compile())).exports as Exports
  private readonly blocks = new Map<string, number>()

  /** Replaces the parts that are given, and keeps the others. */
  load({ spheres, assignments, tree, look, view }: Partial<KernelInput>): void {
    if (spheres) this.wasm.setSpheres(this.write('spheres', spheres))
    if (assignments) this.wasm.setAssignments(this.write('assignments', assignments))
    if (tree) {
      this.setTreeFrame(tree)
      this.wasm.setTree(this.write('tree', tree.records), tree.records.length)
    }
    if (look) this.setLook(look)
    if (view) this.setView(view)
  }

  /** Builds the tree of `spheres`, which must be the spheres loaded. Load the result before tracing. */
  buildTree(spheres: Float64Array): Tree {
    const frame = chooseTreeFrame(spheres)
    this.setTreeFrame(frame)
    const all = new Int32Array(spheres.length / 4).map((_, index) => index)
    for (const giant of frame.giants) all[giant] = -1
    const members = all.filter((index) => index >= 0)
    const address = this.reserve('tree', this.wasm.mostTreeBytes(members.length))
    const bytes = this.wasm.buildTree(this.write('scratch', members), members.length, address)
    return { ...frame, records: new Uint8Array(this.wasm.memory.buffer, address, bytes).slice() }
  }

  /** The tile's data once it has `toSample` samples. */
  trace(tile: Tile, toSample: number): Float32Array {
    const data = tile.data ?? new Float32Array(TILE_CHANNELS * areaOf(tile))
    const address = this.write('scratch', data)
    this.wasm.traceTile(address, tile.x, tile.y, tile.width, tile.height, tile.samples, toSample)
    return new Float32Array(this.wasm.memory.buffer, address, data.length).slice()
  }

  private setTreeFrame({ center, scale, giants }: TreeFrame): void {
    this.wasm.setTreeFrame(...center, scale, this.write('giants', giants), giants.length)
  }

  private setLook({ materials, sky }: Look): void {
    this.wasm.setMaterialCount(materials.length)
    materials.forEach((material, index) => {
      const glass = material.type === 'glass' ? material : undefined
      const color = material.type === 'glass' ? [1, 1, 1] : material.color
      const fuzz = material.type === 'metal' ? Math.min(1, material.fuzz) : 0
      const kind = MATERIAL_KINDS.indexOf(material.type)
      this.wasm.setMaterial(index, kind, ...color, fuzz, glass?.ior ?? 1, Number(glass?.fresnel === 'exact'))
    })
    this.wasm.setSky(...(sky.type === 'solid' ? [...sky.color, ...sky.color] : [...sky.bottom, ...sky.top]))
  }

  private setView({ camera, width, height, seed, maxDepth }: View): void {
    const { right, up, forward } = cameraFrame(camera)
    const pixelSize = (2 * Math.tan((camera.verticalFov * Math.PI) / 360)) / height
    const lens = [camera.aperture / 2, focusDistanceOf(camera)]
    const fields = [...camera.position, ...right, ...up, ...forward, ...lens, pixelSize, width, height]
    new Float64Array(this.wasm.memory.buffer, this.wasm.cameraAddress(), fields.length).set(fields)
    this.wasm.setSampling(seed, maxDepth)
  }

  /** Memory for one purpose, in place of what that purpose had before. */
  private reserve(purpose: string, bytes: number): number {
    const old = this.blocks.get(purpose)
    if (old !== undefined) this.wasm.release(old)
    const block = this.wasm.allocate(bytes + CACHE_LINE) >>> 0
    this.blocks.set(purpose, block)
    return Math.ceil(block / CACHE_LINE) * CACHE_LINE
  }

  private write(purpose: string, values: ArrayBufferView): number {
    const address = this.reserve(purpose, values.byteLength)
    new Uint8Array(this.wasm.memory.buffer).set(
      new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
      address,
    )
    return address
  }
}
