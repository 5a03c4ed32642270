import { Layer } from './layer'
import { encode } from './transfer'

/** As ../guides.ts packs them. */
const NORMAL_BITS = 0x7ff

/** The pixels that are being denoised, with their margin. */
export class Area {
  static width: i32 = 0
  static height: i32 = 0
  static colors: usize = 0
  static guides: usize = 0
  static exposure: f32 = 1
}

/** Each pixel's light, albedo and normal, all from 0 to 1. */
export class Input extends Layer {
  constructor() {
    super(9, 0)
  }

  askSources(): void {
    this.clip(Area.width, Area.height)
  }

  fill(y: i32): i32 {
    let to = this.rowAt(y)
    for (let x = this.left; x < this.right; x++, to += this.pixelBytes) {
      const at = 16 * (y * Area.width + x)
      for (let lane = 0; lane < 12; lane += 4) {
        const light = Area.exposure * load<f32>(Area.colors + at + lane)
        store<f32>(to + lane, light > 0 ? encode(light) : 0)
      }
      const packed = v128.load(Area.guides + at)
      const normal = f32x4.convert_i32x4_s(v128.and(packed, i32x4.splat(NORMAL_BITS)))
      v128.store(to, f32x4.pmin(f32x4.splat(1), v128.andnot(packed, i32x4.splat(NORMAL_BITS))), 12)
      v128.store(to, f32x4.div(normal, f32x4.splat(<f32>NORMAL_BITS - 1)), 24)
    }
    return 1
  }
}
