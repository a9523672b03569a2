// Runs a .NET program on the runtime of browsers, under Node.
//
//     node wasm_host.mjs FRAMEWORK PROGRAM ARGUMENT...
//
// The program sees a file system of its own, in memory. An argument that is an absolute path is copied into it if the
// file exists, and otherwise out of it at the end, even if the runtime has crashed.
import fs from 'node:fs';
import path from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const [framework, program, ...args] = process.argv.slice(2);
const urlOf = file => pathToFileURL(file).href;
const assemblies = fs.readdirSync(framework).filter(name => name.endsWith('.dll')).map(name => path.join(framework, name));
const assetOf = (behavior, file) => ({ behavior, name: path.basename(file), resolvedUrl: urlOf(file) });

const { dotnet } = await import(urlOf(path.join(framework, 'dotnet.js')));
const runtime = await dotnet.withConfig({
  mainAssemblyName: path.basename(program),
  globalizationMode: 'invariant',
  assets: [
    assetOf('js-module-native', path.join(framework, 'dotnet.native.js')),
    assetOf('js-module-runtime', path.join(framework, 'dotnet.runtime.js')),
    assetOf('dotnetwasm', path.join(framework, 'dotnet.native.wasm')),
    ...[...assemblies, program].map(file => ({ ...assetOf('assembly', file), buffer: fs.readFileSync(file), isCore: true })),
  ],
}).create();

const memory = runtime.Module.FS;
for (const file of args.filter(argument => path.isAbsolute(argument))) {
  memory.mkdirTree(path.dirname(file));
  if (fs.existsSync(file)) {
    memory.writeFile(file, fs.readFileSync(file));
  } else {
    process.on('exit', () => memory.analyzePath(file).exists && fs.writeFileSync(file, memory.readFile(file)));
  }
}
process.exit(await runtime.runMain(path.basename(program), args));
