#version 330

// The painted lantern, with the dice's shadows on its tray.

// Both are premultiplied. The halo has no alpha, so it only adds light.
uniform sampler2D lit;
uniform sampler2D dim;
uniform float light;
uniform vec2 tray;  // the height of its middle in the picture, and how much it is foreshortened
uniform float half_edge;
uniform vec3 centres[3];
uniform vec2 headings[3];  // cosine and sine

in vec4 place;
out vec4 colour;

// The share of the light that gets past a die. Its shadow spreads and pales as it rises.
float unshaded(vec2 spot, vec3 centre, vec2 heading) {
    float lift = centre.y - half_edge;
    vec2 away = spot - centre.xz - vec2(0.0, 0.05);
    away = vec2(away.x * heading.x - away.y * heading.y, dot(away, heading.yx));
    vec2 beyond = max(abs(away) - half_edge * (0.72 - lift), 0.0) * vec2(1.0, 0.6);
    float spread = 0.034 + 0.2 * lift;
    float shade = max(1.0 - dot(beyond, beyond) / spread, 0.0);
    return 1.0 - shade * shade * (0.92 - 1.3 * lift);
}

void main() {
    vec2 texel = place.xy * vec2(0.5, -0.5) + 0.5;
    colour = textureLod(lit, texel, 0.0);
    colour.rgb = mix(textureLod(dim, texel, 0.0).rgb, colour.rgb, light);

    vec2 spot = vec2(place.z, (tray.x - place.w) / tray.y);
    float reached = unshaded(spot, centres[0], headings[0])
        * unshaded(spot, centres[1], headings[1])
        * unshaded(spot, centres[2], headings[2]);
    colour.rgb *= mix(vec3(0.26, 0.07, 0.2), vec3(1.0), reached);

    // JPEG leaves faint noise where the picture is empty, which must not outline the box.
    vec2 inside = 1.0 - abs(place.xy);
    colour *= clamp(min(inside.x, inside.y) * 40.0 - 0.5, 0.0, 1.0);
}
