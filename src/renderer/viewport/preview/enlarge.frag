// Stretches a draft, which fills a corner of its texture, over the canvas.
uniform sampler2D draft;
uniform vec2 canvasSize;
out vec4 pixel;

void main() {
  vec2 place = min(gl_FragCoord.xy * resolution / canvasSize, resolution - 0.5);
  pixel = textureLod(draft, place / canvasSize, 0.0);
}
