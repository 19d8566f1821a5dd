// Writes the JavaScript API and the command line, with the WASM module and the lazily loaded libraries beside them.
import { copyFile, rm, writeFile } from "node:fs/promises";
import { build, type Plugin } from "esbuild";
import { configSchema } from "../../web/scenario/config/schema.ts";
import { modelsBeside } from "./bundle-models.ts";
import { licenceNotices } from "./deliveries/licences.ts";
import { modulePath } from "./module-path.ts";

/** An import from Node would evaluate every lazy member of that module, which slows each start. This takes only those in use. */
const builtinsOnRequest: Plugin = {
  name: "builtins-on-request",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "builtin" }));
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => {
      const members = Object.keys(process.getBuiltinModule(path) ?? {}).map(
        (name) => `export const ${name} = /* @__PURE__ */ member("${name}");`,
      );
      return { contents: `const member = (name) => process.getBuiltinModule("${path}")[name];\n${members.join("\n")}` };
    });
  },
};

await rm("dist", { recursive: true, force: true });
const { metafile } = await build({
  metafile: true,
  entryPoints: { index: "web/engine/index.ts", cli: "web/cli/main.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  plugins: [modelsBeside("dist"), builtinsOnRequest],
  target: "es2022",
  logLevel: "warning",
});
await writeFile("dist/flowquota.schema.json", JSON.stringify(configSchema, null, 2));
await copyFile(modulePath, "dist/core.wasm");
await writeFile("dist/licences.txt", licenceNotices(Object.keys(metafile.inputs)));
