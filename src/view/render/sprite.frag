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

#ifdef LANTERN
// See shadow_map.rs.
uniform sampler2D shadow_map;
varying vec4 from_lantern;

// The mean of a fan of rays, so that an edge softens as it runs out, and slides instead of stepping from ray to ray.
float unshadowed() {
    float away = min(length(from_lantern.xy), REACH - 0.1);
    float turn = atan(from_lantern.y, from_lantern.x + 0.001) / 6.2831853;
    // Wider near the lantern, where a ray is thinner than a pixel of the light map.
    float apart = 0.001 + 0.0025 / (away + 0.2);
    float sum = 0.0;
    for (int ray = -4; ray <= 4; ray++) {
        vec2 fades = texture2D(shadow_map, vec2(turn + float(ray) * apart, from_lantern.z)).rg * REACH;
        sum += 1.0 - smoothstep(fades.r, fades.g + 0.1, away);
    }
    return sum / 9.0;
}
#endif

void main() {
#ifdef LANTERN
    // It holds its strength farther out than a lamp does, or a shadow would have nothing to be darker than.
    float near = 1.0 - smoothstep(0.0, from_lantern.w, length(from_lantern.xy));
    vec4 colour = tint * near * (0.55 + 0.45 * near) * unshadowed();
#else
    // The bias leans to the sharper of two mip levels.
    vec4 colour = texture2D(atlas, uv, -0.35) * tint;
#endif
#ifdef LIT
    vec4 light = texture2D(light_map, on_screen);
    colour.rgb = mix(colour.rgb, mist * colour.a, light.a * lighting.w);
    // Green grass has no red to give back, so a lamp lights a greyer surface, and its own colour shows.
    vec3 lamps = max(light.rgb - ambient, 0.0);
    vec3 surface = mix(colour.rgb, vec3(dot(colour.rgb, vec3(0.33))), 0.75 * lighting.w * lighting.w);
    vec3 lamplit = lamps * lighting.x * (surface + 0.08 * colour.a);
    // A pale surface takes less, or snow would burn out to white where lights meet.
    lamplit /= 1.0 + dot(lamplit, vec3(0.55));
    vec3 lit = colour.rgb * (ambient * lighting.x + lighting.y) + lamplit;
    colour.rgb = mix(lit, colour.aaa, lighting.z);
#endif
    gl_FragColor = colour;
}
