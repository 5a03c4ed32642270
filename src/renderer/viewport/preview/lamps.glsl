// A binary heap of two entries a node: see lamps.ts. The strongest lamps, which cast shadows, are kept apart.
uniform sampler2D lampTree;
uniform int lampCount;
uniform int mainLampCount;
uniform vec4 mainLamps[MOST_MAIN_LAMPS];
uniform vec3 mainLampColors[MOST_MAIN_LAMPS];

// How much of a lamp's radiance a surface sends on: a matt one with the normal `axis` if `blur` is 0, or else a rough
// one that looks along `axis`.
float lampShare(vec3 toCenter, float radiusSquared, vec3 axis, float blur) {
  float size = radiusSquared / dot(toCenter, toCenter);
  float cosine = dot(normalize(toCenter), axis);
  float width = size + 0.4 * blur * blur;
  float share = blur > 0.0 ? exp(2.0 * (cosine - 1.0) / width) / width : facing(cosine, sqrt(size));
  return size > 1.0 ? 1.0 : size * share;
}

// The light of the lamps that cast no shadows. A group that is far enough counts as one lamp.
vec3 lesserLampLight(vec3 place, vec3 axis, float blur) {
  vec3 light = vec3(0.0);
  for (int node = min(lampCount, 1); node > 0; ) {
    vec4 bound = entry(lampTree, 2 * node);
    vec4 glow = entry(lampTree, 2 * node + 1);
    vec3 toCenter = bound.xyz - place;
    bool asOne = node >= lampCount || dot(toCenter, toCenter) > 4.0 * bound.w * bound.w;
    if (asOne) light += glow.rgb * lampShare(toCenter, glow.w, axis, blur);
    node = asOne ? skip(node) : 2 * node;
  }
  return light;
}

vec3 mainLampLight(vec3 place, vec3 axis, float blur, int index) {
  vec3 light = vec3(0.0);
  for (int i = 0; i < mainLampCount; i++) {
    vec4 lamp = mainLamps[i];
    vec3 toCenter = lamp.xyz - place;
    float away = length(toCenter);
    float share = lampShare(toCenter, lamp.w * lamp.w, axis, blur);
    vec4 disc = vec4(toCenter / away, asin(min(1.0, lamp.w / away)));
    light += mainLampColors[i] * share * visibility(place, disc, away - 0.5 * lamp.w, index, share > 0.0 && away > lamp.w);
  }
  return light;
}
