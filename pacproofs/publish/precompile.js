// node precompile.js PYODIDE SOURCES.zip OUT.zip [PROGRAM]
// Compiles modules for Pyodide's own Python: those that PROGRAM loads, or else all. In the reader's browser that would
// take several times longer than all else.
const fs = require("node:fs");
const path = require("node:path");

const [folder, sources, out, program = ""] = process.argv.slice(2);
const { loadPyodide } = require(path.join(folder, "pyodide.js"));

// Tracebacks keep their lines, but not their columns, which would enlarge the download.
loadPyodide({ indexURL: folder + path.sep, env: { PYTHONNODEBUGRANGES: "1" } }).then((pyodide) => {
  pyodide.unpackArchive(new Uint8Array(fs.readFileSync(sources)), "zip", { extractDir: "/sources" });
  pyodide.globals.set("program", program);
  pyodide.runPython(`
import compileall, importlib.util, pathlib, sys, zipfile

sys.dont_write_bytecode = False
sys.path.insert(0, "/sources")
exec(program) if program else compileall.compile_dir("/sources", quiet=1, stripdir="/sources")

with zipfile.ZipFile("/out.zip", "w") as archive:
    for file in sorted(pathlib.Path("/sources").rglob("*")):
        if file.is_file() and file.suffix != ".pyc":
            name = str(file.relative_to("/sources"))
            compiled = pathlib.Path(importlib.util.cache_from_source(file))
            archive.write(*((compiled, name + "c") if file.suffix == ".py" and compiled.exists() else (file, name)))
`);
  fs.writeFileSync(out, pyodide.FS.readFile("/out.zip"));
});
