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
const vec3 MIST = vec3(0.50, 0.62, 0.72);
#endif

void main() {
    // The bias leans to the sharper of two mip levels.
    vec4 colour = texture2D(atlas, uv, -0.35) * tint;
#ifdef LIT
    vec4 light = texture2D(light_map, on_screen);
    colour.rgb = mix(colour.rgb, MIST * colour.a, light.a * lighting.w);
    // Green grass has no red to give back, so a share of each lamp's own colour hangs in the air over it.
    vec3 haze = max(light.rgb - MOONLIGHT, 0.0) * (0.36 * lighting.w * colour.a);
    colour.rgb = mix(colour.rgb * (light.rgb * lighting.x + lighting.y) + haze, colour.aaa, lighting.z);
#endif
    gl_FragColor = colour;
}
