// Fails if gltf-validator has anything at all to say about a file, even a hint.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

async function judge(files) {
  for (const file of files) {
    const { issues, info } = await validateBytes(new Uint8Array(readFileSync(file)));
    console.log(`gltf-validator: ${file}: ${issues.messages.length} issues`);
    issues.messages.slice(0, 10).forEach((issue) => console.log(issue));
    if (issues.messages.length > 0 || !(info.totalTriangleCount > 0)) {
      process.exitCode = 1;
    }
  }
}

judge(process.argv.slice(2));
