uniform vec3 skyHorizon;
uniform vec3 skyRise;
// The share of the sky's light that the ground sends back, and 1 in w if there is a ground.
uniform vec4 ground;

vec3 sky(vec3 direction) {
  return skyHorizon + skyRise * direction.y;
}

vec3 groundGlow() {
  return ground.rgb * (skyHorizon + skyRise * (2.0 / 3.0));
}

// The sky and the ground alone, with the horizon blurred.
vec3 surroundings(vec3 direction, float blur) {
  return mix(sky(direction), groundGlow(), ground.w * (1.0 - smoothstep(-blur, blur, direction.y)));
}

// The mean of the surroundings over a hemisphere, weighted by cosine.
vec3 ambient(vec3 normal) {
  float y = normal.y;
  if (ground.w == 0.0) return skyHorizon + skyRise * (2.0 / 3.0) * y;
  // A parabola through the mean height of the open sky for normals that point down, level and up.
  vec3 above = skyHorizon + skyRise * (0.424 + y * (0.333 - 0.091 * y));
  return mix(groundGlow(), above, 0.5 + 0.5 * y);
}

// The share of ambient light that nearby spheres let through. Each covers (radius / distance)² cos of the hemisphere.
vec3 openness(vec3 place, vec3 normal, int index, bool wanted) {
  const float FADED = 1.0 / (SHADOW_REACH * SHADOW_REACH);
  vec3 open = vec3(1.0);
  for (int node = wanted ? min(leafCount, 1) : 0; node > 0; ) {
    vec4 bound = entry(tree, 3 * node + 1);
    vec3 toCenter = bound.xyz - place;
    float nearness = bound.w * bound.w / dot(toCenter, toCenter);
    if (nearness > 1.0 && node >= leafCount) {
      vec4 blocker = entry(tree, 3 * node + 2);
      float size = nearness * FADED;
      float cosine = dot(normalize(toCenter), normal);
      float cover = (size - FADED) / (1.0 - FADED) * max(cosine, 0.0);
      if (int(blocker.w) == index) {
        // The underside of a sphere faces its own shadow on the ground.
        open *= 1.0 - 0.5 * ground.w * max(-normal.y, 0.0);
      } else if (size < 1.01) {
        open *= 1.0 - min(cover, 1.0) * blocker.rgb;
      }
    }
    node = nearness > 1.0 && node < leafCount ? 2 * node : skip(node);
  }
  return open;
}

vec3 toDisplay(vec3 radiance) {
  vec3 linear = clamp(radiance, 0.0, 1.0);
  return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}
