// What gl.js defines for the scripts of the page.
declare const wasm_memory: WebAssembly.Memory;
