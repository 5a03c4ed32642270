// Follows one path through mirrors and glass, with no randomness, and lights the matt surface where it ends.
uniform sampler2D sphereMaterials;
// Two entries a material: see materials.ts.
uniform sampler2D materials;
// This pass's share of the pixel.
uniform float weight;
out vec4 pixel;

const int SEGMENTS = 8;

Hit firstHit(vec3 direction) {
  int index = nearestAt(gl_FragCoord.xy);
  if (index < 0) return MISS;
  vec4 sphere = entry(spheres, index);
  return hitOn(index, sphere, eye, direction, firstEnd(chord(sphere, eye, direction)));
}

float schlick(float cosine, float ratio) {
  float root = (1.0 - ratio) / (1.0 + ratio);
  float slant = 1.0 - cosine;
  return mix(root * root, 1.0, slant * slant * slant * slant * slant);
}

void main() {
  vec3 place = eye;
  vec3 direction = rayThrough(gl_FragCoord.xy);
  vec3 normal = vec3(0.0, 1.0, 0.0);
  vec3 radiance = vec3(0.0);
  vec3 throughput = vec3(1.0);
  bool matt = false;
  int index = -1;
  Hit hit = firstHit(direction);
  hitGiants(place, direction, index, hit);
  throughput *= opennessInCrowd(place + hit.reach * direction, hit.normal, hit.index);

  for (int segment = 0; segment < SEGMENTS; segment++) {
    index = hit.index;
    if (index < 0) break;
    place += hit.reach * direction;
    bool frontFace = dot(direction, hit.normal) < 0.0;
    normal = frontFace ? hit.normal : -hit.normal;

    int material = 2 * int(entry(sphereMaterials, index).r);
    vec4 base = entry(materials, material);
    vec4 finish = entry(materials, material + 1);
    int kind = int(base.w);
    throughput *= base.rgb;
    matt = kind == LAMBERTIAN;
    if (matt) break;

    vec3 mirrored = reflect(direction, normal);
    if (kind == METAL) {
      // Fuzz fades the sharp reflection into a blur of the surroundings.
      float fuzz = finish.x;
      float blurred = fuzz / (fuzz + 0.12 * (1.0 - fuzz));
      float absorbed = 0.5 * (1.0 - smoothstep(0.0, fuzz + 1e-4, dot(mirrored, normal)));
      radiance += throughput * blurred * (1.0 - absorbed) * surroundings(mirrored, fuzz + 1e-4) * (0.9 + 0.1 * normal.y);
      throughput *= 1.0 - blurred;
      direction = mirrored;
    } else {
      float ratio = frontFace ? 1.0 / finish.y : finish.y;
      vec3 refracted = refract(direction, normal, ratio);
      bool trapped = refracted == vec3(0.0);
      float reflected = trapped ? 0.0 : schlick(-dot(direction, normal), ratio);
      radiance += throughput * reflected * surroundings(mirrored, 0.02);
      throughput *= 1.0 - reflected;
      direction = normalize(trapped ? mirrored : refracted);
    }
    hit = MISS;
    hitNeighbours(place, direction, index, hit);
    hitGiants(place, direction, index, hit);
  }

  vec3 arriving = index < 0 ? sky(direction) : matt ? ambient(normal) : surroundings(direction, 1.0);
  pixel = vec4(toDisplay(radiance + throughput * arriving * openness(place, normal, index, matt)), weight);
}
