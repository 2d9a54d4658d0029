// Colours are premultiplied throughout.

#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

uniform sampler2D atlas;
varying vec2 uv;
varying vec4 tint;

#ifdef LIT
// Half of the light in its colour, so that lamps can brighten; the mist in its alpha.
uniform sampler2D light_map;
varying vec2 on_screen;
varying vec4 lighting;
uniform vec3 ambient;
uniform vec3 mist;
#endif

void main() {
    // The bias leans to the sharper of two mip levels.
    vec4 colour = texture2D(atlas, uv, -0.35) * tint;
#ifdef LIT
    vec4 light = texture2D(light_map, on_screen);
    colour.rgb = mix(colour.rgb, mist * colour.a, light.a * lighting.w);
    // Green grass has no red to give back, so a lamp lights a greyer surface, and its own colour shows.
    vec3 lamps = max(light.rgb - ambient, 0.0);
    vec3 surface = mix(colour.rgb, vec3(dot(colour.rgb, vec3(0.33))), 0.75 * lighting.w * lighting.w);
    vec3 lit = colour.rgb * (ambient * lighting.x + lighting.y) + lamps * lighting.x * (surface + 0.125 * colour.a);
    colour.rgb = mix(lit, colour.aaa, lighting.z);
#endif
    gl_FragColor = colour;
}
