import { createContext, Script } from 'node:vm'
import { getHalfToFloatLut } from 'hdrify/dist/exr/halfFloat.js'
import type { EnvironmentMap } from '../../core/environment/map'
import { matrixToSrgb, matrixToXyz, SRGB_CHROMATICITIES } from '../../core/environment/primaries'
import { checkImageSize, EnvironmentReducer } from '../../core/environment/reducer'
import { InputError } from '../../core/input-error'
import { checkBlock, unpackBlock } from './exr-compression'
import { chooseLayer, dwaOrderOf, type ExrLayer } from './exr-layers'
import { FLOAT, HALF, readExrBlocks, readExrParts, type ExrBlock } from './exr-layout'

/** Damaged data can keep a decoder busy for hours. A sound block takes a small part of this. */
const millisecondsFor = ({ rawBytes }: ExrBlock) => 4000 + Math.ceil(rawBytes / 2000)

/** Decodes an OpenEXR file one checked block at a time, so that the picture is never whole in memory. */
export function decodeExr(bytes: Buffer): EnvironmentMap {
  // Running a script is the one way to put a time limit on code that never yields.
  const [script, context] = [new Script('decode()'), createContext()]
  try {
    const layer = chooseLayer(readExrParts(bytes))
    const { part } = layer
    const { data, display, chromaticities } = part
    checkImageSize(data.width, data.height)
    // The display window frames a cropped or overscanned picture. One that is merely shifted is still all of the sky.
    const frame = display.width === data.width && display.height === data.height ? data : display
    const reducer = new EnvironmentReducer(frame.width, frame.height, chromaticities && matrixToSrgb(chromaticities))
    const blocks = readExrBlocks(bytes, part)
    const packedOrder = part.compression === 'dwa' ? dwaOrderOf(layer) : part.channels
    // Checking is much quicker than decoding, so damage near the end is found without a long wait.
    for (const block of blocks) checkBlock(part, block)
    for (const block of blocks) {
      context.decode = () => unpackBlock(part, block, packedOrder)
      const unpacked = script.runInContext(context, { timeout: millisecondsFor(block) }) as Unpacked
      let y = data.top + block.y - frame.top
      for (const rgba of rowsOf(layer, block, unpacked)) reducer.addRow(data.left + block.x - frame.left, y++, rgba)
    }
    return reducer.map
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('the image is damaged or cut short', { cause: error })
  }
}

type Unpacked = ReturnType<typeof unpackBlock>

function* rowsOf(layer: ExrLayer, { width, height, rawBytes }: ExrBlock, { view, channels }: Unpacked) {
  const halves = getHalfToFloatLut()
  const rgba = new Float32Array(4 * width)
  const sources = [0, 1, 2].map((slot) => {
    const channel = layer.channels[slot] ?? layer.channels[0]
    const before = channels.slice(0, channels.indexOf(channel))
    return { ...channel, start: width * before.reduce((sum, { bytes }) => sum + bytes, 0) }
  })
  for (let y = 0; y < height; y++) {
    for (const [slot, { pixelType, bytes, start }] of sources.entries()) {
      for (let to = slot, at = (y * rawBytes) / height + start; to < rgba.length; to += 4, at += bytes) {
        if (pixelType === HALF) rgba[to] = halves[view.getUint16(at, true)]
        else rgba[to] = pixelType === FLOAT ? view.getFloat32(at, true) : view.getUint32(at, true)
      }
    }
    if (layer.hasChroma) chromaToRgb(rgba, layer.part.chromaticities)
    yield rgba
  }
}

/** From Y, (R − Y) / Y and (B − Y) / Y. */
function chromaToRgb(rgba: Float32Array, chromaticities: readonly number[] = SRGB_CHROMATICITIES): void {
  const [ofRed, ofGreen, ofBlue] = matrixToXyz(chromaticities).map(([, luminance]) => luminance)
  for (let at = 0; at < rgba.length; at += 4) {
    const luminance = rgba[at]
    rgba[at] = luminance * (rgba[at + 1] + 1)
    rgba[at + 2] = luminance * (rgba[at + 2] + 1)
    rgba[at + 1] = (luminance - ofRed * rgba[at] - ofBlue * rgba[at + 2]) / ofGreen
  }
}
