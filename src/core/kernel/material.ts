import { Vec, Vec3 } from './vec'

/** In the order of MATERIAL_KINDS in core/render/kernel.ts. */
export const enum Kind {
  Lambertian,
  Metal,
  Glass,
}

let materials: usize = 0
let assignments: usize = 0

@unmanaged
export class Material {
  color: Vec3
  kind: Kind
  fuzz: f32
  /** Inside over outside. */
  ior: f32
  exactFresnel: bool

  @inline static at(index: i32): Material {
    return changetype<Material>(materials + index * MATERIAL_BYTES)
  }

  @inline static ofSphere(sphere: i32): Material {
    return Material.at(load<i32>(assignments + sphere * 4))
  }
}

const MATERIAL_BYTES = (<i32>offsetof<Material>() + 15) & ~15

/** Says where each sphere's material index is. */
export function setAssignments(address: usize): void {
  assignments = address
}

export function setMaterialCount(count: i32): void {
  if (materials) heap.free(materials)
  materials = heap.alloc(count * MATERIAL_BYTES)
}

export function setMaterial(
  index: i32,
  kind: Kind,
  red: f32,
  green: f32,
  blue: f32,
  fuzz: f32,
  ior: f32,
  exactFresnel: bool,
): void {
  const material = Material.at(index)
  material.kind = kind
  material.color = Vec.of(red, green, blue)
  material.fuzz = fuzz
  material.ior = ior
  material.exactFresnel = exactFresnel
}
