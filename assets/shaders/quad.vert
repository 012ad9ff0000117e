#version 330

// Each is a centre and then a scale.
uniform vec4 frame;  // from the lantern's picture to the framebuffer
uniform vec4 area;   // from this quad to the picture

out vec4 place;  // xy: in the quad, from -1 to 1; zw: in the picture

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    place = vec4(corner, area.xy + corner * area.zw);
    gl_Position = vec4(frame.xy + place.zw * frame.zw, 0.0, 1.0);
}
