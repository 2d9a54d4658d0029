// Unpacks one `Sprite` (see sprite.rs) and places one of its four corners.

attribute vec2 corner;
attribute vec2 at;
attribute vec4 rect;
attribute vec4 size_and_pivot;
attribute vec4 colour;
// The angle's low and high byte, the flash, and how far it is unlit.
attribute vec4 style;

// The centre of the view, and the scale from tiles to clip space.
uniform vec4 camera;
// The size of the map, and the seconds that have passed.
uniform vec3 scene;
uniform vec2 texel;
// A pixel of the window in tiles, or 0 for any layer but the ground.
uniform float ground_pixel;

varying vec2 uv;
varying vec4 tint;
#ifdef LIT
varying vec2 on_screen;
// The share of the light that reaches it, the light that it has of its own, its flash, and how far mist hides it.
varying vec4 lighting;
#endif
#ifdef LANTERN
// The way from the lantern, in tiles, where its row is in the shadow map, and its radius.
varying vec4 from_lantern;
#endif

void main() {
    vec4 shape = (size_and_pivot - 32768.0) / vec4(256.0, 256.0, 4096.0, 4096.0);
    vec2 local = (corner - shape.zw) * shape.xy;
    float shadow = mod(style.x, 2.0);
    float angle = (style.x - shadow + style.y * 256.0) * (6.2831853 / 65536.0);
    vec2 way = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    local = vec2(local.x * way.x - local.y * way.y, local.x * way.y + local.y * way.x);
    // From far off a coarse mip level reaches past the atlas's 4 pixels of padding, which would rule the ground in lines.
    vec2 texels_a_pixel = rect.zw * ground_pixel / max(abs(shape.xy), 0.01);
    vec2 margin = clamp(1.2 * texels_a_pixel - 4.0, vec2(0.0), 0.4 * rect.zw);
    uv = (rect.xy + mix(margin, rect.zw - margin, corner)) * texel;
    tint = colour / 255.0;

#ifdef SHADOW
    // The moon is behind and to the left, so a sprite's outline lies forward and to the right of its feet.
    local = shadow * vec2(local.x - 0.55 * local.y, -0.42 * local.y - 0.04);
    tint = vec4(0.0, 0.005, 0.02, 0.42) * tint.a;
#endif

#ifdef LANTERN
    from_lantern = vec4(local, style.z / 255.0, shape.x / 2.0);
#endif

    vec2 world = at + local;
    vec2 clip = (world - camera.xy) * camera.zw;
    gl_Position = vec4(clip, 0.0, 1.0);

#ifdef LIT
    // These vary so slowly that the corners of each tile are enough to carry them.
    vec2 drift = world + scene.z * vec2(0.35, 0.12);
    float cloud = 1.0 + 0.11 * sin(drift.x * 0.31 + 1.7 * sin(drift.y * 0.23)) * sin(drift.y * 0.37 + drift.x * 0.11);
    float beyond = length(max(max(-world, world - scene.xy), 0.0));
    float vignette = 1.03 - 0.19 * min(dot(clip, clip), 2.0);
    float unlit = style.w / 255.0;
    float reached = 2.0 * cloud * vignette * mix(1.0, 0.45, min(beyond / 3.0, 1.0));
    lighting = vec4(reached * (1.0 - unlit), unlit, style.z / 255.0, 1.0 - unlit);
    on_screen = clip * 0.5 + 0.5;
#endif
}
