// The page's side of the Python worker. Nothing is downloaded until the first request.
const python = (() => {
  const address = new URL("python-worker.js", document.currentScript.src);
  const waiting = new Map();
  let worker = null;
  let serial = 0;

  function stop(reason = "Stopped.") {
    worker?.terminate();
    worker = null;
    for (const request of waiting.values()) request.reject(new Error(reason));
    waiting.clear();
  }

  function receive({ data }) {
    if (data.progress) for (const request of waiting.values()) request.onProgress(data.progress, data.share);
    else if (data.failure) stop(data.failure);
    else {
      waiting.get(data.serial).resolve(data.answer);
      waiting.delete(data.serial);
    }
  }

  /** Call one of the ACTIONS of pacproofs.publish.in_browser. `onProgress` gets a text, and a share or null. */
  function ask(action, args, onProgress) {
    return new Promise((resolve, reject) => {
      if (location.protocol === "file:") {
        throw new Error("A browser runs Python only from a web server. Start one with: pacproofs book --serve");
      }
      if (!worker) {
        worker = new Worker(address);
        worker.onmessage = receive;
        worker.onerror = () => stop("Python could not be loaded. Check the connection, and try again.");
      }
      waiting.set(++serial, { resolve, reject, onProgress });
      worker.postMessage({ serial, request: JSON.stringify({ action, arguments: args }) });
    });
  }

  return { ask, stop };
})();
