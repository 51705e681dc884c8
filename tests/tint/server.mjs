// Answers each line of standard input, a JSON string of WGSL, with a line that holds `errors ` and
// Tint's errors as a JSON string, which is empty for a valid module. Other lines are Dawn's log.
import { createInterface } from "node:readline";
import { create } from "webgpu";

// A global, since the device dies when this is collected.
globalThis.gpu = create(["backend=null"]);
const adapter = await globalThis.gpu.requestAdapter();
const device = await adapter.requestDevice();

for await (const line of createInterface({ input: process.stdin })) {
  device.pushErrorScope("validation");
  device.createShaderModule({ code: JSON.parse(line) });
  const error = await device.popErrorScope();
  console.log("errors", JSON.stringify(error?.message ?? ""));
}
process.exit(0);
