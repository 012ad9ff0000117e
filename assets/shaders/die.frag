#version 330

// One die, traced along parallel rays. It is a core cube grown by a ball, and 2 units across.

uniform mat3 axes;  // from the die's own space to the viewer's
uniform vec2 extent;
uniform float rounding;
uniform float pixel;
uniform float light;
uniform vec4 paper;  // its centre in the picture, and its half width and height
uniform vec3 faces_ahead;  // the values on +x, +y and +z
uniform vec3 faces_behind;

in vec4 place;
out vec4 colour;

const vec3 IVORY = vec3(1.0, 0.965, 0.885);
const vec3 RED = vec3(0.8, 0.06, 0.1);
const vec3 INK = vec3(0.09, 0.075, 0.2);
const vec3 KEY = vec3(-0.16, 0.3, 0.94);
const vec3 GLINT = vec3(-0.33, 0.46, 0.824);

float side(float x) {
    return x < 0.0 ? -1.0 : 1.0;
}

// For the two edges of the core's outline that run along an axis: the squared distance to the
// nearer, and a number that is positive outside them.
vec2 to_edges(vec2 point, vec2 along, vec2 middle) {
    vec2 across = vec2(-along.y, along.x);
    vec2 away = point * side(dot(point, across)) - middle;
    vec2 gap = away - along * clamp(dot(away, along) / (dot(along, along) + 1e-9), -1.0, 1.0);
    return vec2(dot(gap, gap), dot(away, across));
}

// The core's outline is a hexagon, and the exact distance to it gives a smooth edge with no MSAA.
float coverage(vec2 point) {
    mat3 core = axes * (1.0 - rounding);
    vec2 x = core[0].xy, y = core[1].xy, z = core[2].xy;
    float sx = side(core[0].z), sy = side(core[1].z), sz = side(core[2].z);
    vec2 a = to_edges(point, x, sz * y - sy * z);
    vec2 b = to_edges(point, y, sx * z - sz * x);
    vec2 c = to_edges(point, z, sy * x - sx * y);
    float gap = max(a.y, max(b.y, c.y)) > 0.0 ? sqrt(min(a.x, min(b.x, c.x))) : 0.0;
    return clamp((rounding - gap) / pixel, 0.0, 1.0);
}

vec3 from_core(vec3 point) {
    return point - clamp(point, rounding - 1.0, 1.0 - rounding);
}

// One step of Newton's method along the ray, towards the rounded surface.
vec3 nearer(vec3 point, vec3 ray) {
    vec3 away = from_core(point);
    float gap = length(away);
    return point + ray * (gap - rounding) * gap / max(-dot(away, ray), 0.1 * gap);
}

// From the centre of the nearest pip to this point of a face.
vec2 from_pip(vec2 point, float value) {
    vec2 diagonal = side(point.x - point.y) * vec2(1.0, -1.0);
    vec2 quarter = value < 3.5 ? diagonal : vec2(side(point.x), side(point.y));
    bool has_middle = value != 2.0 && value != 4.0;
    vec2 spacing = value > 5.5 ? vec2(0.37, 0.49) : vec2(has_middle ? 0.45 : 0.38);
    vec2 corner = point - quarter * spacing;
    vec2 middle = value > 5.5 ? point - vec2(quarter.x * spacing.x, 0.0) : point;
    bool is_middle = value == 1.0 || has_middle && dot(middle, middle) < dot(corner, corner);
    return is_middle ? middle : corner;
}

void main() {
    vec2 seen = place.xy * extent;
    vec3 ray = vec3(0.0, 0.0, -1.0) * axes;
    vec3 point = vec3(seen, 0.0) * axes;
    vec3 entry = (-point * vec3(side(ray.x), side(ray.y), side(ray.z)) - 1.0) / max(abs(ray), 1e-4);
    point += ray * clamp(max(entry.x, max(entry.y, entry.z)), -2.0, 2.0);
    point = nearer(nearer(nearer(point, ray), ray), ray);
    vec3 normal = axes * normalize(from_core(point));

    vec3 size = abs(point);
    vec3 face = size.x > max(size.y, size.z) ? vec3(1, 0, 0)
        : size.y > size.z ? vec3(0, 1, 0) : vec3(0, 0, 1);
    float value = dot(face, dot(face, point) > 0.0 ? faces_ahead : faces_behind);
    vec2 pip = from_pip(vec2(dot(point, face.zxy), dot(point, face.yzx)), value);
    float radius = value == 1.0 ? 0.43 : value == 2.0 || value == 4.0 ? 0.235 : 0.195;
    // Any larger, the pips of a six run together in the smallest window.
    radius = value > 5.5 ? 0.174 : radius;
    float gap = length(pip) + 1e-5;
    vec3 outward = axes * (face.zxy * pip.x + face.yzx * pip.y) / gap;

    // A pixel covers more of a face that slants away.
    float blur = pixel * length(outward.xy - normal.xy * outward.z / max(normal.z, 0.05));
    float painted = clamp((radius - gap) / blur + 0.5, 0.0, 1.0);
    float lip = clamp(1.0 - (gap - radius) / 0.055, 0.0, 1.0);

    // The face towards the viewer takes white light, and the others the glow of the paper.
    vec3 surface = normalize(normal - outward * lip * lip * 0.55);
    float facing = clamp(dot(surface, KEY) * 1.75 - 0.42, 0.0, 1.0);
    vec3 glow = mix(vec3(0.76, 0.44, 0.31), vec3(1.04, 0.87, 0.64), max(normal.y, 0.0));
    vec3 ivory = IVORY * mix(glow, vec3(1.0), facing * (0.55 + 0.45 * facing));
    ivory *= 1.0 - vec3(0.03, 0.06, 0.105) * clamp(0.45 - 0.7 * seen.y + 0.25 * seen.x, 0.0, 2.0);
    float rim = 1.0 - max(normal.z, 0.0);
    ivory *= 1.0 - vec3(0.26, 0.44, 0.5) * (rim * rim * rim * rim);

    // A pip is a lacquered bowl: dark under its upper edge, with a glint on the far side.
    vec3 bowl = normalize(normal - outward * min(gap / radius, 1.0) * 1.15);
    vec3 paint = value == 1.0 || value == 4.0 ? RED : INK;
    paint *= 0.5 + 0.58 * max(dot(bowl, KEY), 0.0);

    float shine = max(dot(mix(surface, bowl, painted), GLINT), 0.0);
    shine *= shine; shine *= shine; shine *= shine; shine *= shine; shine *= shine;
    // Pips seen edge on are pale, so that they are never counted with the value.
    painted *= clamp(0.4 + 1.3 * normal.z, 0.0, 1.0);
    vec3 lit = mix(ivory, paint, painted) + shine * shine * mix(0.07, 0.24, painted);
    vec3 dim = lit * vec3(0.545, 0.49, 0.6) * (1.0 - 0.2 * painted);

    // Towards the lantern's outline its near side grows opaque, and veils a die that flies there.
    vec2 outwards = (place.zw - paper.xy) / paper.zw;
    outwards.y = max(outwards.y, 0.0);  // never one that rests on the tray
    float veil = clamp(dot(outwards, outwards) * 2.0 - 1.1, 0.0, 1.0);
    vec3 veiled = min(mix(dim, lit, light), 1.0) * (1.0 - veil * vec3(0.05, 0.5, 0.6));
    colour = vec4(veiled, 1.0) * coverage(seen) * (1.0 - 0.6 * veil * veil);
}
