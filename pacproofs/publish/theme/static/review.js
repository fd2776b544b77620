// The paste box: `pacproofs review`, run in the reader's browser.
(() => {
  const GRACE_SECONDS = 60; // A step may be searched several times, and may have to wait for SymPy.
  const EXAMPLE = String.raw`\begin{lemma}
Let $0 < \epsilon < 1$, and let $m \ge 1$ be an integer. Then
\begin{align}
(1 - \epsilon)^m &\le e^{-\epsilon m} \\
                 &\le \frac{1}{1 + \epsilon m} \\
                 &\le 1 - \frac{\epsilon m}{2}.
\end{align}
\end{lemma}
\begin{proof}
Define $f(x) = \ln(1 - x) + x$. Then
\[ f'(\epsilon) = -\frac{\epsilon}{1 - \epsilon} < 0. \]
\end{proof}`;
  const TEXT = 'spellcheck="false" autocapitalize="off" autocomplete="off"';
  const FORM = `
    <form class="check-box runner">
      <label>LaTeX or Markdown <textarea name="text" rows="13" required ${TEXT}></textarea></label>
      <label>Further conditions, separated by commas <input name="where" ${TEXT}></label>
      <div class="small-fields">
        <label>Further integer variables <input name="integer" ${TEXT}></label>
        <label>Seconds a step <input name="timeout" type="number" min="0.1" max="600" step="any" value="10" required></label>
      </div>
      <div class="actions">
        <button class="start primary">Review</button>
        <button type="button" class="stop" hidden>Stop</button>
        <a class="button keep" download="review.html" hidden>Download the report, with its proofs</a>
      </div>
      <progress hidden aria-label="Steps decided"></progress>
      <div role="status"></div>
    </form>
    <div class="result"></div>`;

  for (const box of document.querySelectorAll(".review-box")) {
    box.innerHTML = FORM;
    const part = (selector) => box.querySelector(selector);
    const [form, status, bar, keep] = ["form", "[role=status]", "progress", ".keep"].map(part);
    let [busy, deciding, stopped] = [false, false, false];

    function say(state, text = "") {
      status.dataset.state = state;
      status.textContent = text;
    }

    // A report must never stand under a text other than the one reviewed.
    function clear() {
      say("idle");
      part(".result").replaceChildren();
      if (keep.href) URL.revokeObjectURL(keep.href);
      keep.hidden = true;
    }

    function setBusy(value) {
      busy = value;
      bar.removeAttribute("value");
      bar.hidden = part(".stop").hidden = !busy;
      for (const field of box.querySelectorAll("input, textarea")) field.readOnly = busy;
    }

    async function decideSteps(asked, count) {
      deciding = true;
      for (let place = 0; place < count && !stopped; place++) {
        Object.assign(bar, { max: count, value: place });
        const progress = (text) => stopped || say("busy", `Step ${place + 1} of ${count}. ${text}`);
        const late = () => python.stop(`Step ${place + 1} could not be stopped. A comment can skip it.`);
        const watchdog = setTimeout(late, 1000 * (8 * asked.timeout + GRACE_SECONDS));
        await python.ask("review_step", { ...asked, place }, progress).finally(() => clearTimeout(watchdog));
      }
    }

    async function review(event) {
      event.preventDefault();
      if (busy) return;
      const asked = { ...Object.fromEntries(new FormData(form)), timeout: form.elements.timeout.valueAsNumber };
      const progress = (text) => say("busy", text);
      clear();
      setBusy(true);
      deciding = stopped = false;
      progress("Waiting for Python…");
      try {
        const read = await python.ask("count_steps", asked, progress);
        if (read.bad_input) throw new Error(`That could not be read: ${read.bad_input}`);
        await decideSteps(asked, read.steps);
        const report = await python.ask("review_report", asked, progress);
        part(".result").innerHTML = report.html; // Python builds it as a tree, in which pasted text is only text.
        Object.assign(keep, { href: URL.createObjectURL(new Blob([report.page], { type: "text/html" })), hidden: false });
        say("done", `${report.summary} It was worked out in your browser.`);
      } catch (error) {
        say("stopped", error.message);
      }
      setBusy(false);
    }

    function stop() {
      if (stopped || !deciding) return python.stop();
      stopped = true;
      say("busy", "Stopping after this step. Press Stop again to give up the report.");
    }

    form.elements.text.value = EXAMPLE;
    form.addEventListener("submit", review);
    form.addEventListener("input", clear);
    part(".stop").addEventListener("click", stop);
  }
})();
