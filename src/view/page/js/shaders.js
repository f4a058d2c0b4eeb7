// The one program that draws solids, paper and letters.

export const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
uniform vec4 rotation, ball;
uniform vec3 shift;
uniform vec2 angles, lens, pan;
uniform bool isLetter;
out vec3 facing;
out vec2 place;

// In radii of the ball that the camera frames.
const float EYE = 5.0, NEAR = 2.0, FAR = 8.0;

vec3 posed(vec3 v) {
  return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

vec3 seen(vec3 v) {
  vec2 c = cos(angles), s = sin(angles);
  v = vec3(c.x * v.x + s.x * v.z, v.y, c.x * v.z - s.x * v.x);
  return vec3(v.x, c.y * v.y - s.y * v.z, s.y * v.y + c.y * v.z);
}

void main() {
  vec3 at = posed(position) + shift, outward = posed(normal);
  if (isLetter) {
    // A letter stands upright however its piece is turned.
    vec3 up = abs(outward.y) > 0.8 ? vec3(0.0, 0.0, -sign(outward.y)) : vec3(0.0, 1.0, 0.0);
    vec3 right = normalize(cross(up, outward));
    at += 0.5 * ((uv.x - 0.5) * right + (0.5 - uv.y) * cross(outward, right)) + 0.006 * outward;
  }
  vec3 view = seen(at - ball.xyz) / ball.w;
  float depth = EYE - view.z;
  gl_Position = vec4(view.xy * lens * EYE + pan * lens * depth, (depth * (FAR + NEAR) - 2.0 * FAR * NEAR) / (FAR - NEAR), depth);
  facing = seen(outward);
  place = uv;
}`;

export const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform vec3 colour;
uniform bool isLetter, isTextured;
uniform sampler2D picture;
in vec3 facing;
in vec2 place;
out vec4 pixel;

void main() {
  vec4 texel = texture(picture, place);
  vec3 outward = normalize(gl_FrontFacing ? facing : -facing);
  float light = 0.72 + 0.36 * dot(outward, vec3(-0.3, 0.55, 0.78));
  vec3 paint = isTextured && gl_FrontFacing ? mix(colour, texel.rgb, texel.a) : colour;
  pixel = isLetter ? vec4(colour, 1.0) * texel.a * 0.8 : vec4(paint * light, 1.0);
}`;
