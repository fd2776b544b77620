// The check box: `pacproofs check`, run in the reader's browser.
(() => {
  const GRACE_SECONDS = 3; // Python keeps the timeout itself, except within one operation on a huge integer.
  const EXAMPLES = [
    ["log(1 + x) >= x/(1 + x)", "x > -1", ""],
    ["sum(binomial(n, k)*x^k, k, 0, n) == (1 + x)^n", "n >= 0", "n"],
    ["cosh(x) ≤ exp(x²/2)", "", ""],
    ["log(1 - x) >= -2x", "0 <= x < 1", ""],
    ["sum(x^k, k, 0, oo) == 1/(1 - x)", "x > 1", ""],
  ];
  const TEXT = 'spellcheck="false" autocapitalize="off" autocomplete="off"';
  const FORM = `
    <form>
      <label>Statement <input name="statement" required ${TEXT}></label>
      <label>Conditions, separated by commas <input name="where" ${TEXT}></label>
      <div class="small-fields">
        <label>Integer variables <input name="integer" ${TEXT}></label>
        <label>Seconds <input name="timeout" type="number" min="0.1" max="600" step="any" value="10" required></label>
      </div>
      <div class="actions">
        <button class="check">Check</button>
        <button type="button" class="example">Another example</button>
        <button type="button" class="stop" hidden>Stop</button>
      </div>
    </form>
    <progress hidden aria-label="Working"></progress>
    <div role="status"></div>`;

  for (const box of document.querySelectorAll(".check-box")) {
    box.innerHTML = FORM;
    const part = (selector) => box.querySelector(selector);
    const [form, status] = [part("form"), part("[role=status]")];
    const fields = form.elements;
    let [example, busy] = [0, false];

    function say(state, headline = "", text = "", detail = "") {
      const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
      status.dataset.state = state;
      status.replaceChildren(element("strong", headline), ` ${text}`, ...(detail ? [element("pre", detail)] : []));
    }

    function setBusy(value) {
      busy = value;
      part("progress").hidden = part(".stop").hidden = !busy;
      for (const input of box.querySelectorAll("input")) input.readOnly = busy;
    }

    function showExample() {
      if (busy) return;
      [fields.statement.value, fields.where.value, fields.integer.value] = EXAMPLES[example++ % EXAMPLES.length];
      say("idle");
    }

    async function check(event) {
      event.preventDefault();
      if (busy) return;
      const asked = { ...Object.fromEntries(new FormData(form)), timeout: fields.timeout.valueAsNumber };
      let watchdog;
      const onProgress = (text, share = null) => {
        say("busy", "", text);
        if (share === null) part("progress").removeAttribute("value");
        else part("progress").value = share;
      };
      setBusy(true);
      onProgress("Waiting for Python…");
      status.scrollIntoView({ block: "nearest" });
      try {
        await python.ask("load_search", {}, onProgress); // The clock starts once Python is ready.
        const late = () => python.stop(`Nothing was found in ${asked.timeout} s.`);
        watchdog = setTimeout(late, 1000 * (asked.timeout + GRACE_SECONDS));
        const answer = await python.ask("check", asked, onProgress);
        if (answer.bad_input) say("unreadable", "That could not be read.", "", answer.bad_input);
        else say(answer.verdict, `Verdict: ${answer.verdict}.`, "It was worked out in your browser.", answer.text);
      } catch (error) {
        say("stopped", "No verdict.", error.message);
      }
      clearTimeout(watchdog);
      setBusy(false);
    }

    form.addEventListener("submit", check);
    // A verdict must never stand under a statement other than the one checked.
    form.addEventListener("input", () => say("idle"));
    part(".example").addEventListener("click", showExample);
    part(".stop").addEventListener("click", () => python.stop());
    showExample();
  }
})();
