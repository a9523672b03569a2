// Gives the runtime of browsers a C library without linking it again. Node loads this before wasm_host.mjs.
//
// The runtime has a table of its P/Invokes' functions, in which each name is followed by the index of its function.
// Two that a small program never calls are replaced: one chooses a case, and the other stands for that case's function.
import fs from 'node:fs';
import process from 'node:process';

function install(exported) {
  const memory = Object.values(exported).find(each => each instanceof WebAssembly.Memory);
  const table = Object.values(exported).find(each => each instanceof WebAssembly.Table);
  if (!memory || !table) return;
  const words = new Uint32Array(memory.buffer);
  const slotFor = name => words[words.indexOf(Buffer.from(memory.buffer).indexOf(`${name}\0`)) + 1] = table.grow(1);
  const slot = slotFor('SystemNative_SysLog');
  const env = {
    memory,
    expect: holds => holds || console.log('wrong'),
    put_in_place: index => table.set(slot, library[`f${index}`]),
  };
  const module = new WebAssembly.Module(fs.readFileSync(process.env.CLRLAYOUT_LIBRARY));
  const library = new WebAssembly.Instance(module, { env }).exports;
  table.set(slotFor('SystemNative_FSync'), library.choose);
}

for (const name of ['instantiate', 'instantiateStreaming']) {
  const original = WebAssembly[name];
  WebAssembly[name] = async (...args) => {
    const made = await original(...args);
    install((made.instance ?? made).exports);
    return made;
  };
}
