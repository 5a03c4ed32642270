// The network of Open Image Denoise's "RT" filter (Áfra, Intel): a U-Net that halves the picture four times, and on the
// way back joins each size to what it had before.
import { Convolution } from './convolution'
import { Input } from './input'
import { Layer, Pooling } from './layer'

/** The network takes the picture to be black up to a multiple of this. */
const ALIGNMENT = 16

/** Each comes after its sources. */
const layers: Layer[] = []
const convolutions: Convolution[] = []

function add(layer: Layer): Layer {
  layers.push(layer)
  return layer
}

function convolve(channels: i32, source: Layer, coarser: Layer | null = null): Layer {
  const convolution = new Convolution(channels, source, coarser)
  convolutions.push(convolution)
  return add(convolution)
}

function build(): Layer {
  const half = add(new Pooling(convolve(32, convolve(32, add(new Input())))))
  const quarter = add(new Pooling(convolve(48, half)))
  const eighth = add(new Pooling(convolve(64, quarter)))
  let layer = convolve(96, convolve(96, add(new Pooling(convolve(80, eighth)))))
  layer = convolve(112, convolve(112, eighth, layer))
  layer = convolve(96, convolve(96, quarter, layer))
  layer = convolve(64, convolve(64, half, layer))
  // To read the input again costs less than to keep it.
  return convolve(3, convolve(32, convolve(64, add(new Input()), layer)))
}

export const output = build()

export function loadWeights(from: usize): void {
  for (let index = 0; index < convolutions.length; index++) from = convolutions[index].load(from)
}

/** Readies the layers for what `output` has been told is needed of a picture of this size. */
export function openLayers(width: i32, height: i32): void {
  for (let index = layers.length - 1; index >= 0; index--) {
    layers[index].clip((width + ALIGNMENT - 1) & -ALIGNMENT, (height + ALIGNMENT - 1) & -ALIGNMENT)
    layers[index].askSources()
  }
  for (let index = 0; index < layers.length; index++) layers[index].open()
}

export function closeLayers(): void {
  for (let index = layers.length - 1; index >= 0; index--) layers[index].close()
}
